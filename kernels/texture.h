// A texture object over the scratchpad, with 16 bytes to a texel.
#pragma once

#include "kernels/launch_config.h"
#include "salsa/romix_args.h"

namespace ccminer {

/// The size of the longest row of a 2D texture. The size of any shorter row divides it.
constexpr std::uint64_t kTextureRowBytes = std::uint64_t{1} << 20;

/// Returns the size of the largest scratchpad that the current card can read in this mode.
[[nodiscard]] std::uint64_t max_texture_bytes(TextureMode mode);

/// Owns a CUDA texture object while one is bound, and keeps its handle in `view`, where the kernels find it.
class Texture {
public:
    explicit Texture(ScratchpadTexture& view) : view_(view) {}
    ~Texture() { unbind(); }
    Texture(const Texture&) = delete;
    Texture& operator=(const Texture&) = delete;

    /// Returns false, and leaves no texture bound, if `bytes` is past the card's limit.
    [[nodiscard]] bool bind(TextureMode mode, void* memory, std::uint64_t bytes);
    void unbind();

private:
    ScratchpadTexture& view_;
};

}  // namespace ccminer
