/* Finds the nonce of Litecoin's genesis block and prints the block's scrypt digest.
 *
 *     cc -std=c99 solve_genesis.c $(pkg-config --cflags --libs ccminer) -o solve_genesis
 */
#include <ccminer.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { HEADER_SIZE = 80 };

static void store_le32(uint8_t* bytes, uint32_t value) {
    for (int i = 0; i < 4; ++i) bytes[i] = (uint8_t)(value >> (8 * i));
}

static void fill_header(uint8_t header[HEADER_SIZE]) {
    static const char merkle_root[] =
        "\xd9\xce\xd4\xed\x11\x30\xf7\xb7\xfa\xad\x9b\xe2\x53\x23\xff\xaf"
        "\xa3\x32\x32\xa1\x7c\x3e\xdf\x6c\xfd\x97\xbe\xe6\xba\xfb\xdd\x97";
    memset(header, 0, HEADER_SIZE);
    store_le32(header, 1); /* version */
    memcpy(header + 36, merkle_root, 32);
    store_le32(header + 68, 1317972665); /* time */
    store_le32(header + 72, 0x1e0ffff0); /* bits */
}

static void check(const ccminer_context* context, ccminer_status status) {
    if (status == CCMINER_OK) return;
    fprintf(stderr, "%s: %s\n", ccminer_status_text(status), ccminer_last_error(context));
    exit(EXIT_FAILURE);
}

int main(void) {
    ccminer_context* context = ccminer_create();
    if (context == NULL) return EXIT_FAILURE;
    if (ccminer_gpu_count() > 0) check(context, ccminer_use_gpu(context, 0, NULL));

    uint8_t header[HEADER_SIZE];
    fill_header(header);

    ccminer_nonce_range nonces = {2084520000, 10000};
    while (nonces.count > 0) {
        uint32_t hits[16];
        size_t hit_count = 0;
        check(context,
              ccminer_scan(context, "scrypt", header, HEADER_SIZE, NULL, &nonces, hits, 16, &hit_count));

        for (size_t i = 0; i < hit_count; ++i) {
            uint8_t digest[CCMINER_POW_DIGEST_SIZE];
            store_le32(header + HEADER_SIZE - 4, hits[i]);
            check(context, ccminer_hash_headers(context, "scrypt", header, HEADER_SIZE, 1, digest));
            printf("%" PRIu32 " ", hits[i]);
            for (size_t j = 0; j < sizeof digest; ++j) printf("%02x", digest[j]);
            printf("\n");
        }
    }
    ccminer_destroy(context);
    return EXIT_SUCCESS;
}
