#include "kernels/texture.h"

#include <algorithm>
#include <bit>

#include "kernels/kernel_interface.h"

namespace ccminer {
namespace {

constexpr std::uint64_t kTexelBytes = sizeof(std::uint32_t) * KernelInterface::get_texel_width();
/// The least width of a 2D texture, in texels. It satisfies any card's pitch alignment.
constexpr std::uint64_t kMinWidth = 256;

cudaChannelFormatDesc texel_format() {
    return {32, 32, 32, 32, cudaChannelFormatKindUnsigned};
}

std::uint64_t max_height() {
    return device_attribute(cudaDevAttrMaxTexture2DLinearHeight, current_device());
}

std::uint64_t max_width() {
    const std::uint64_t texels = device_attribute(cudaDevAttrMaxTexture2DLinearWidth, current_device());
    const std::uint64_t pitch = device_attribute(cudaDevAttrMaxTexture2DLinearPitch, current_device());
    return std::bit_floor(std::min({texels, pitch / kTexelBytes, kTextureRowBytes / kTexelBytes}));
}

}  // namespace

std::uint64_t max_texture_bytes(TextureMode mode) {
    if (mode == TextureMode::pitched) return max_width() * max_height() * kTexelBytes;
    const cudaChannelFormatDesc format = texel_format();
    std::size_t texels = 0;
    check_cuda(cudaDeviceGetTexture1DLinearMaxWidth(&texels, &format, current_device()),
               "reading the card's texture limit");
    return texels * kTexelBytes;
}

bool Texture::bind(TextureMode mode, void* memory, std::uint64_t bytes) {
    unbind();
    if (bytes > max_texture_bytes(mode)) return false;
    ScratchpadTexture view{};
    cudaResourceDesc resource{};
    if (mode == TextureMode::linear) {
        resource.resType = cudaResourceTypeLinear;
        resource.res.linear = {memory, texel_format(), bytes};
    } else {
        const std::uint64_t texels = bytes / kTexelBytes;
        const std::uint64_t width = std::max(kMinWidth, std::bit_ceil(divide_up(texels, max_height())));
        view.width_log2 = std::countr_zero(width);
        resource.resType = cudaResourceTypePitch2D;
        resource.res.pitch2D = {memory, texel_format(), width, divide_up(texels, width), width * kTexelBytes};
    }
    cudaTextureDesc sampling{};
    sampling.addressMode[0] = sampling.addressMode[1] = cudaAddressModeClamp;
    check_cuda(cudaCreateTextureObject(&view.object, &resource, &sampling, nullptr), "creating a texture");
    view_ = view;
    return true;
}

void Texture::unbind() {
    if (view_.object != 0) log_cuda_failure(cudaDestroyTextureObject(view_.object), "releasing a texture");
    view_ = {};
}

}  // namespace ccminer
