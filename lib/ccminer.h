/* libccminer: batch hashing, Merkle trees, proof of work and searches, on the CPU or a CUDA GPU. This header
 * is C99 and needs no CUDA headers. docs/library.md has an example of each task.
 *
 * No function prints or ends the process. A function that fails returns a status, and leaves the cause and
 * the remedy in ccminer_last_error(). The context can still be used afterwards, except that CUDA itself needs
 * a new process after some faults of a GPU. */
#ifndef CCMINER_H
#define CCMINER_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

typedef enum ccminer_status {
    CCMINER_OK = 0,
    CCMINER_INVALID_ARGUMENT = 1,
    CCMINER_NO_DEVICE = 2,    /* no such GPU, no driver, or a build without CUDA */
    CCMINER_SETUP_FAILED = 3, /* too little memory, or the like */
    CCMINER_DEVICE_FAULT = 4, /* a CUDA call failed, or a result was wrong */
    CCMINER_INTERNAL_ERROR = 5,
    CCMINER_CANCELLED = 6 /* only after ccminer_cancel() */
} ccminer_status;

/* Returns the library's version, such as "1.1.0". */
const char* ccminer_version(void);

/* Returns a few fixed words for a status, such as "invalid argument". */
const char* ccminer_status_text(ccminer_status status);

/* ---- Contexts
 *
 * A context stands for one device. It owns the memory that calls keep on that device, and the text of the
 * last error. Only one thread may use a context at a time, but different contexts may run at once. A call
 * that works on a GPU makes that GPU the calling thread's current CUDA device, and leaves it so. */

typedef struct ccminer_context ccminer_context;

/* Returns a new context on all of the CPU's cores, or NULL if memory has run out. It does not start CUDA. */
ccminer_context* ccminer_create(void);

/* Frees the context and its memory, or does nothing for NULL. */
void ccminer_destroy(ccminer_context* context);

/* Returns why the context's last call failed, or "" if it succeeded. The text is valid until the next call
 * with the context. */
const char* ccminer_last_error(const ccminer_context* context);

/* Moves the context to the CPU. `threads` is at most 4096; 0 means every core. */
ccminer_status ccminer_use_cpu(ccminer_context* context, unsigned threads);

/* Moves the context to the GPU with CUDA's `index`. On failure the context stays where it was.
 *
 * `launch_config` is one item of the program's -l, such as "A", "264x4" or "T264x4". Whatever it leaves open
 * is computed without tuning, and NULL leaves everything open. "auto" tunes at the first use, and stores the
 * result in the program's tuning cache. Batches and Merkle trees take only the letter from it. */
ccminer_status ccminer_use_gpu(ccminer_context* context, int index, const char* launch_config);

/* Returns how many GPUs are usable, which is 0 without a driver or in a build without CUDA. */
int ccminer_gpu_count(void);

/* ccminer_cancel() ends the context's present call with CCMINER_CANCELLED. Every later call that would hash
 * returns the same until ccminer_resume(), so a cancellation is not lost if it comes just before the call
 * that it was meant for. The device stays prepared.
 *
 * Any thread may call these two while another is using the context, but a signal handler may not. They do
 * nothing for NULL. */
void ccminer_cancel(ccminer_context* context);
void ccminer_resume(ccminer_context* context);

/* ---- Proof of work
 *
 * `algorithm` is a value of the program's -a, such as "scrypt", "scrypt:2048" or "blakecoin". A header has 80
 * or 84 bytes, and its nonce is the little-endian value of the last four. Digests and targets have 32 bytes,
 * least significant first. All buffers are in host memory. The context prepares and checks its device
 * whenever the algorithm or N changes, and keeps the scratchpad until the next change. */

#define CCMINER_POW_DIGEST_SIZE 32

/* Hashes `count` headers of `header_size` bytes each, packed without gaps, into `count` packed digests. It
 * works in slices, so its memory does not grow with `count`. */
ccminer_status ccminer_hash_headers(ccminer_context* context, const char* algorithm, const uint8_t* headers,
                                    size_t header_size, size_t count, uint8_t* digests);

/* Writes the target of a share at a pool's `difficulty`, on the scale that the algorithm's pools use. */
ccminer_status ccminer_target_from_difficulty(ccminer_context* context, const char* algorithm,
                                              double difficulty, uint8_t* target);

/* Writes the target that a header's compact field stands for, such as 0x1e0ffff0. */
ccminer_status ccminer_target_from_bits(ccminer_context* context, uint32_t bits, uint8_t* target);

/* Sets `*meets` to 1 if the header's digest is at most `target`, and otherwise to 0. If `target` is NULL, the
 * header's own bits give the target. It writes the digest too, unless `digest` is NULL. */
ccminer_status ccminer_check_header(ccminer_context* context, const char* algorithm, const uint8_t* header,
                                    size_t header_size, const uint8_t* target, uint8_t* digest, int* meets);

/* The `count` nonces from `first` on. first + count must be at most 2^32. */
typedef struct ccminer_nonce_range {
    uint64_t first;
    uint64_t count;
} ccminer_nonce_range;

/* Finds the nonces in `*nonces` whose digests are at most `target`, and writes them to `hits` in ascending
 * order. If `target` is NULL, the header's own bits give the target. The plain reference confirms each hit on
 * the CPU.
 *
 * It returns once it has written `capacity` hits, which must be at least 1, and leaves in `*nonces` the part
 * that is still to be searched. So no hit is lost if you call again while nonces->count is not 0. If it fails
 * midway, `*nonces` and `*hit_count` still describe what was done. The context keeps the hits that did not
 * fit for the call that goes on from there, so a small buffer costs no repeated work. */
ccminer_status ccminer_scan(ccminer_context* context, const char* algorithm, const uint8_t* header,
                            size_t header_size, const uint8_t* target, ccminer_nonce_range* nonces,
                            uint32_t* hits, size_t capacity, size_t* hit_count);

/* ---- Batches of messages */

/* One of the values below. */
typedef int ccminer_hash;
enum {
    CCMINER_KECCAK_256 = 1, /* with the original padding, as in Ethereum */
    CCMINER_KECCAK_512 = 2,
    CCMINER_SHA3_256 = 3, /* FIPS 202 */
    CCMINER_SHA3_512 = 4,
    CCMINER_BLAKE_256 = 5 /* 14 rounds */
};

/* Returns the size of the hash's digests, which is 32 or 64 bytes, or 0 for an unknown hash. */
size_t ccminer_digest_size(ccminer_hash hash);

/* Hashes `count` messages of `message_size` bytes each, which may be 0. Messages and digests are packed
 * without gaps, at any alignment, and must not overlap. On a GPU each may be in host or device memory. On the
 * CPU both are in host memory, and a large batch is divided among the context's threads.
 *
 * On a GPU, ordinary host memory passes through at most 96 MiB of pinned buffers, which the context keeps. A
 * card that drives a display refuses a message of more than 8 MiB, which would outlast its watchdog. */
ccminer_status ccminer_hash_messages(ccminer_context* context, ccminer_hash hash, const void* messages,
                                     size_t message_size, size_t count, void* digests);

typedef int ccminer_completion;
enum {
    CCMINER_WAIT = 0, /* return when the digests are written */
    CCMINER_ASYNC = 1 /* only queue the work; both buffers must stay valid until the stream has done it */
};

/* Does the same in order with the other work on `stream`, which is a cudaStream_t of the context's GPU, or
 * NULL for the default stream. On the CPU `stream` must be NULL, and the work is always done when the call
 * returns.
 *
 * CCMINER_ASYNC is for buffers in device memory. With a buffer in host memory, the call may wait all the
 * same. */
ccminer_status ccminer_hash_messages_on_stream(ccminer_context* context, ccminer_hash hash,
                                               const void* messages, size_t message_size, size_t count,
                                               void* digests, void* stream, ccminer_completion completion);

/* `count` messages in a buffer of `size` bytes. Message i runs from byte offsets[i] up to offsets[i + 1], so
 * there are count + 1 offsets. If `offsets` is NULL, the messages are of one length and fill the buffer. */
typedef struct ccminer_batch {
    const void* bytes;
    size_t size;
    const uint64_t* offsets;
    size_t count;
} ccminer_batch;

/* Does what ccminer_hash_messages_on_stream does, for messages whose lengths may differ.
 *
 * Offsets in host memory are read during the call. It fails if one is less than the one before, or greater
 * than `size`. If the messages are on the context's GPU, the offsets may be there too. The call cannot check
 * them there, so a message with such wrong offsets gets a digest of zeros. */
ccminer_status ccminer_hash_batch(ccminer_context* context, ccminer_hash hash, const ccminer_batch* batch,
                                  void* digests, void* stream, ccminer_completion completion);

/* ---- Merkle trees */

#define CCMINER_MERKLE_NODE_SIZE 32
#define CCMINER_MERKLE_MAX_PROOF_NODES 64

/* How leaves become a tree. The same leaves give different roots in the two layouts, so take the one that
 * your verifier expects. In both, a leaf enters the tree as it is, without being hashed first. */
typedef int ccminer_merkle_layout;
enum {
    /* The leaves keep their order, and their count must be a power of two. A parent is the hash of its left
     * child followed by its right child. */
    CCMINER_MERKLE_BINARY = 1,
    /* The roots and proofs of @openzeppelin/merkle-tree, for any count of leaves. The leaves are sorted, and
     * a parent is the hash of its lesser child followed by its greater child. */
    CCMINER_MERKLE_OPENZEPPELIN = 2
};

/* A finished tree. It may outlive the context that built it, and several threads may read it at once. */
typedef struct ccminer_merkle_tree ccminer_merkle_tree;

/* Builds a tree on the context's device from `leaf_count` leaves of 32 bytes each, packed without gaps. There
 * must be at least one, and `hash` must have digests of 32 bytes. On failure `*tree` is NULL.
 *
 * On a GPU the leaves may be in host or device memory, and are read after the earlier work on `stream`, which
 * is as for ccminer_hash_messages_on_stream. The call always waits until the tree is complete. The tree has
 * its own copy of the leaves, so the caller may then change or free them.
 *
 * A tree takes 64 bytes for each leaf, and 72 in OpenZeppelin's layout. A binary tree that a GPU built stays
 * in the GPU's memory; every other tree is in host memory. */
ccminer_status ccminer_merkle_tree_create(ccminer_context* context, ccminer_merkle_layout layout,
                                          ccminer_hash hash, const void* leaves, size_t leaf_count,
                                          void* stream, ccminer_merkle_tree** tree);

/* Frees the tree, or does nothing for NULL. The context that built it keeps the GPU memory of the last tree
 * that was destroyed, for its next tree of that size, until the context is destroyed or moved to another
 * device. */
void ccminer_merkle_tree_destroy(ccminer_merkle_tree* tree);

/* Returns the root's 32 bytes, which are in host memory and last as long as the tree, or NULL for NULL. */
const uint8_t* ccminer_merkle_tree_root(const ccminer_merkle_tree* tree);

/* Writes a leaf's proof: the sibling of each node on the way from the leaf up to the root. `leaf` counts from
 * 0 in the order in which the leaves were given. `nodes` is host memory with room for `capacity` nodes of 32
 * bytes, and `*node_count` is set to the number that were written. Any context will do, since it only takes
 * the error. */
ccminer_status ccminer_merkle_tree_proof(ccminer_context* context, const ccminer_merkle_tree* tree,
                                         size_t leaf, uint8_t* nodes, size_t capacity, size_t* node_count);

/* ---- Searches for nonces and contract salts, as by the commands search, create2, create3 and safe */

/* An option of the command: its name without the dashes, and its text, or NULL if it takes none. */
typedef struct ccminer_option {
    const char* name;
    const char* value;
} ccminer_option;

/* A search and how far it has come. It belongs to no context. Only one thread may use it at a time. */
typedef struct ccminer_search ccminer_search;

/* Later versions may add members at the end. */
typedef struct ccminer_result {
    const uint8_t* message; /* what was hashed first, with the winning nonce */
    size_t message_size;
    const uint8_t* nonce; /* the bytes of the message that were searched */
    size_t nonce_size;
    const uint8_t* digest; /* 32 bytes, in the order in which the hash gives them */
    const uint8_t* salt;   /* 32 bytes; NULL for "search" */
    const char* address;   /* with 0x and EIP-55's case; NULL for "search" */
    unsigned score;        /* with "best", the number of leading zeros or of zero bytes; otherwise 0 */

    /* What the salt is for. Whatever does not apply is NULL. Addresses are written as `address` is. */
    const char* factory; /* a name that the option "factory" takes, or "safe" */
    const char* deployer;
    const uint8_t* init_code_hash; /* 32 bytes; for "create3", that of the proxy */
    const char* caller;
    const uint64_t* chain_id;
    const uint8_t* call_data; /* for "safe", what to send to the deployer */
    size_t call_data_size;
} ccminer_result;

/* Lists the options of all searches, from `index` 0, for bindings to other languages. Each `value` is what
 * the program's --help calls it, such as "HEX", or NULL if the option takes none. After the last, `name` is
 * NULL. */
ccminer_option ccminer_search_option(size_t index);

/* Creates a search, which hashes nothing until it is asked for a result. On failure `*search` is NULL.
 *
 * `command` is "search", "create2", "create3" or "safe". It takes the command's options that say what is
 * hashed and what is looked for, and also "seed", "shard" and "time-limit". The value of "init-code" is hex
 * or the text of a JSON artifact, not a file's name. With "salt" in place of a goal, the only result is that
 * salt and its address. */
ccminer_status ccminer_search_create(ccminer_context* context, const char* command,
                                     const ccminer_option* options, size_t option_count,
                                     ccminer_search** search);

/* Frees the search, or does nothing for NULL. */
void ccminer_search_destroy(ccminer_search* search);

/* Searches on the context's device until it has the next result, which the plain reference has confirmed on
 * the CPU. The result stays valid until the next call with this search.
 *
 * `*result` is NULL on failure, and also when the search is over: no nonce is left, no better record is
 * possible, or these calls together have used up the time limit. After a failure or ccminer_cancel(), the
 * next call goes on where this one ended, and no result is lost. */
ccminer_status ccminer_search_next(ccminer_context* context, ccminer_search* search,
                                   const ccminer_result** result);

/* Does the same, but also returns without a result once it has searched for `seconds` and the device has
 * finished the work that it had begun. ccminer_search_ending() is then NULL, and the next call goes on. The
 * time does not include preparing the device. */
ccminer_status ccminer_search_next_within(ccminer_context* context, ccminer_search* search, double seconds,
                                          const ccminer_result** result);

/* Returns a few words that say why the search is over, or NULL if it is not. */
const char* ccminer_search_ending(const ccminer_search* search);

/* Returns how many nonces have been searched, or 0 for NULL. */
uint64_t ccminer_search_hashes(const ccminer_search* search);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
