#include "salsa/reference.h"

#include <gtest/gtest.h>

#include "tests/support/messages.h"
#include "util/error.h"

namespace ccminer::test {
namespace {

TEST(Pbkdf2, GivesRfc7914Section11) {
    EXPECT_EQ(to_hex(pbkdf2(ScryptFlavor::classic, bytes_of("passwd"), bytes_of("salt"), 64)),
              "55ac046e56e3089fec1691c22544b605f94185216dde0465e68b9d57c20dacbc"
              "49ca9cccf179b645991664b39d77ef317c71b845b1e30bd509112041d3a19783");
}

// The RFC's only example with r = p = 1.
TEST(Scrypt, GivesRfc7914Section12) {
    EXPECT_EQ(to_hex(scrypt(ScryptFlavor::classic, {}, {}, 16)),
              "77d6576238657b203b19ca42c18a0497f16b4844e3074ae8dfdffa3fede21442");
}

TEST(Scrypt, AgreesWithHashlib) {
    EXPECT_EQ(to_hex(scrypt(ScryptFlavor::classic, bytes_of("password"), bytes_of("NaCl"), 1024)),
              "8bb740a753619bbb66185549639d5f540396aea07bbd123032197014c28f8aff");
    EXPECT_EQ(to_hex(scrypt(ScryptFlavor::classic, Bytes(65, 'p'), Bytes(200, 's'), 2)),
              "3759ebf876f39930946a48e0adb79a4253711da2ff6f944543ff9c3e7c6632ae");
}

TEST(Scrypt, StopsWhenAsked) {
    std::stop_source source;
    source.request_stop();
    EXPECT_THROW((void)scrypt(ScryptFlavor::jane, {}, {}, 1 << 20, source.get_token()), Interrupted);
}

}  // namespace
}  // namespace ccminer::test
