#include "cli/options/command_line.h"
#include "tests/cli/reading.h"
#include "tests/support/text_checks.h"

namespace ccminer::test {
namespace {

/// The first release's options. A bar stands after the shortest spelling which that program accepted.
constexpr std::string_view kShortestSpellings =
    "alg|o all|ow-redirect api-a|llow api-b|ind api-c|ontrol api-g|roups api-mcast api-mcast-a|ddr "
    "api-mcast-c|ode api-mcast-d|es api-mcast-p|ort api-r|emote au|totune bac|kground bat|chsize "
    "be|nchmark bl|ock-dir ce|rt coinbase-a|ddr coinbase-s|ig com|pute-capability con|fig coo|kie-file "
    "cpu-a|ffinity cpu-p|riority cput|est cu|da-schedule deb|ug dev|ices diff diff-f|actor "
    "diff-m|ultiplier dr|y-run e|xhaustive f|irst g|pu-clock hash hash-|parallel he|lp hi|de-diff ht|tp "
    "inten|sity inter|active j|son k|eep-clocks la|unch-config le|d li|st-kernels log|-file look|up-gap "
    "loop|-pools max-d|iff max-h|ash-time max-l|og-rate max-r|ate max-t|emp me|m-clock nd|evs "
    "no-a|utotune no-ce|rt-check no-co|lor no-e|xtranonce no-gb|t no-ge|twork no-l|ongpoll no-s|tratum "
    "non|ces pa|ss pe|rsonality pl|imit pool-a|lgo pool-d|isabled pool-max-d|iff pool-max-r|ate "
    "pool-n|ame pool-sc|antime pool-sh|ares-limit pool-t|ime-limit prim|ary-retry print-c|ompletion "
    "print-m|an print-o|ptions prot|ocol-dump prox|y ps|tate q|uiet resume-d|iff resume-r|ate "
    "resume-t|emp retri|es retry|-pause scan scant|ime se|lf-test sha|res-limit sho|w-diff sim|d "
    "sin|gle-memory st|atsavg su|bmit-stale syslog syslog-|prefix tab|le-interval tar|get te|xture-cache "
    "th|reads time-|limit timeo|ut tl|imit ur|l user user-|agent userp|ass v|ersion w|atchdog";

TEST(Abbreviations, KeepTheMeaningThatTheyHadInTheFirstRelease) {
    for (const std::string_view entry : split(kShortestSpellings, ' ')) {
        std::string name(entry);
        std::erase(name, '|');
        const std::size_t shortest = std::min(entry.find('|'), name.size());
        std::vector<std::string> words = {"ccminer"};
        for (std::size_t length = shortest; length <= name.size(); ++length) {
            words.insert(words.end(), {"--" + name.substr(0, length), "1"});
        }
        std::vector<char*> arguments(words.size());
        std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });

        const std::vector<Assignment> uses = read_command_line(arguments).assignments;
        EXPECT_EQ(uses.size(), name.size() - shortest + 1) << name;
        for (const Assignment& use : uses) EXPECT_EQ(use.option->name, name);
    }
}

TEST(Abbreviations, ThatWereSharedStayAmbiguous) {
    EXPECT_TRUE(contains(refusal_of("ccminer --max-"), "--max- is ambiguous"));
    EXPECT_TRUE(contains(refusal_of("ccminer --ti"), "--ti is ambiguous"));
}

}  // namespace
}  // namespace ccminer::test
