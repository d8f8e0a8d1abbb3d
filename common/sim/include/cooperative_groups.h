/* Cooperative groups: the thread block, its tiles of up to a warp, and the grid.
 * A tile is a run of consecutive lanes, so each of its collectives is a warp function with the
 * tile's mask. Methods are static wherever the type says enough, which keeps them off memory.
 * Wide tiles call an undeclared name, which the compile step reports as a missing feature.
 * Like NVIDIA's header, this one gives a .cpp or .c file nothing. */
#if !defined CLINIC_COOPERATIVE_GROUPS_H && defined __CUDACC__
#define CLINIC_COOPERATIVE_GROUPS_H

#include "cuda_runtime.h"

namespace clinic {

CLINIC_BUILTIN unsigned block_size() {
    return blockDim.x * blockDim.y * blockDim.z;
}

CLINIC_BUILTIN unsigned rank_in_block() {
    return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}

/* The first lane, and all the lanes, of the calling thread's tile of `size` threads. */
CLINIC_BUILTIN unsigned tile_start(unsigned size) {
    return rank_in_block() % 32 / size * size;
}
CLINIC_BUILTIN unsigned tile_mask(unsigned size) {
    return ~0U >> (32 - size) << tile_start(size);
}

/* Shuffles a value of any type, a word at a time. */
template <class T>
CLINIC_BUILTIN T shuffle_in_tile(clinic_collective collective, unsigned size, T value,
                                 unsigned argument) {
    if constexpr (sizeof(T) == 4 || sizeof(T) == 8) {
        return from_bits<T>(clinic_device_warp(collective, tile_mask(size), to_bits(value),
                                               (int)argument, (int)size));
    } else {
        uint64_t words[(sizeof(T) + 7) / 8] = {};
        memcpy(words, &value, sizeof(T));
        for (uint64_t &each : words)
            each = clinic_device_warp(collective, tile_mask(size), each, (int)argument, (int)size);
        memcpy((void *)&value, words, sizeof(T));
        return value;
    }
}

} // namespace clinic

namespace cooperative_groups {

/* A block or a tile, whichever it was made from. */
class thread_group {
  public:
    CLINIC_METHOD explicit thread_group(unsigned tile_size) : tile_size_(tile_size) {}
    CLINIC_METHOD unsigned long long num_threads() const {
        return tile_size_ ? tile_size_ : clinic::block_size();
    }
    CLINIC_METHOD unsigned long long size() const { return num_threads(); }
    CLINIC_METHOD unsigned long long thread_rank() const {
        return clinic::rank_in_block() % size();
    }

    CLINIC_METHOD void sync() const {
        if (tile_size_)
            __syncwarp(clinic::tile_mask(tile_size_));
        else
            __syncthreads();
    }

  private:
    unsigned tile_size_; /* 0 for the whole block */
};

class thread_block : public thread_group {
  public:
    CLINIC_METHOD thread_block() : thread_group(0) {}
    CLINIC_BUILTIN void sync() { __syncthreads(); }
    CLINIC_BUILTIN unsigned num_threads() { return clinic::block_size(); }
    CLINIC_BUILTIN unsigned size() { return num_threads(); }
    CLINIC_BUILTIN unsigned thread_rank() { return clinic::rank_in_block(); }
    CLINIC_BUILTIN dim3 group_index() { return dim3(blockIdx.x, blockIdx.y, blockIdx.z); }
    CLINIC_BUILTIN dim3 thread_index() { return dim3(threadIdx.x, threadIdx.y, threadIdx.z); }
    CLINIC_BUILTIN dim3 dim_threads() { return dim3(blockDim.x, blockDim.y, blockDim.z); }
    CLINIC_BUILTIN dim3 group_dim() { return dim_threads(); }
};

/* NVIDIA's tile names its parent's type, and converts to the form that does not. */
template <unsigned Size, class Parent = void> class thread_block_tile;

template <unsigned Size> class thread_block_tile<Size, void> : public thread_group {
    static_assert(Size > 0 && (Size & (Size - 1)) == 0, "a tile's size must be a power of two");

  public:
    CLINIC_METHOD explicit thread_block_tile(unsigned parent_size)
        : thread_group(Size), parent_size_(parent_size) {}
    CLINIC_BUILTIN void sync() { __syncwarp(mask()); }
    CLINIC_BUILTIN constexpr unsigned num_threads() { return Size; }
    CLINIC_BUILTIN constexpr unsigned size() { return Size; }
    CLINIC_BUILTIN unsigned thread_rank() { return clinic::rank_in_block() % Size; }
    CLINIC_METHOD unsigned meta_group_size() const { return (parent_size_ + Size - 1) / Size; }
    CLINIC_METHOD unsigned meta_group_rank() const {
        return clinic::rank_in_block() % parent_size_ / Size;
    }

    template <class T> CLINIC_BUILTIN T shfl(T value, int rank) {
        return clinic::shuffle_in_tile(CLINIC_SHFL, Size, value, (unsigned)rank);
    }
    template <class T> CLINIC_BUILTIN T shfl_up(T value, unsigned delta) {
        return clinic::shuffle_in_tile(CLINIC_SHFL_UP, Size, value, delta);
    }
    template <class T> CLINIC_BUILTIN T shfl_down(T value, unsigned delta) {
        return clinic::shuffle_in_tile(CLINIC_SHFL_DOWN, Size, value, delta);
    }
    template <class T> CLINIC_BUILTIN T shfl_xor(T value, unsigned lane_mask) {
        return clinic::shuffle_in_tile(CLINIC_SHFL_XOR, Size, value, lane_mask);
    }

    CLINIC_BUILTIN int any(int predicate) { return __any_sync(mask(), predicate); }
    CLINIC_BUILTIN int all(int predicate) { return __all_sync(mask(), predicate); }
    CLINIC_BUILTIN unsigned ballot(int predicate) {
        return ranks(__ballot_sync(mask(), predicate));
    }
    template <class T> CLINIC_BUILTIN unsigned match_any(T value) {
        return ranks(__match_any_sync(mask(), value));
    }
    template <class T> CLINIC_BUILTIN unsigned match_all(T value, int &all_agree) {
        return ranks(__match_all_sync(mask(), value, &all_agree));
    }

  private:
    CLINIC_BUILTIN unsigned mask() { return clinic::tile_mask(Size); }
    CLINIC_BUILTIN unsigned ranks(unsigned lanes) { return lanes >> clinic::tile_start(Size); }

    unsigned parent_size_;
};

template <unsigned Size, class Parent> class thread_block_tile : public thread_block_tile<Size> {
  public:
    using thread_block_tile<Size>::thread_block_tile;
};

class grid_group {
  public:
    CLINIC_BUILTIN void sync() { clinic_device_grid_sync(); }
    CLINIC_BUILTIN bool is_valid() { return clinic_device_is_cooperative(); }
    CLINIC_BUILTIN dim3 dim_blocks() { return dim3(gridDim.x, gridDim.y, gridDim.z); }
    CLINIC_BUILTIN dim3 group_dim() { return dim_blocks(); }
    CLINIC_BUILTIN dim3 block_index() { return thread_block::group_index(); }
    CLINIC_BUILTIN unsigned long long num_blocks() {
        return 1ULL * gridDim.x * gridDim.y * gridDim.z;
    }
    CLINIC_BUILTIN unsigned long long block_rank() {
        return (1ULL * blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
    }
    CLINIC_BUILTIN unsigned long long num_threads() { return num_blocks() * clinic::block_size(); }
    CLINIC_BUILTIN unsigned long long size() { return num_threads(); }
    CLINIC_BUILTIN unsigned long long thread_rank() {
        return block_rank() * clinic::block_size() + clinic::rank_in_block();
    }
};

CLINIC_BUILTIN grid_group this_grid() {
    return {};
}
CLINIC_BUILTIN thread_block this_thread_block() {
    return {};
}
CLINIC_BUILTIN thread_block_tile<1> this_thread() {
    return thread_block_tile<1>(clinic::block_size());
}

template <unsigned Size, class Parent>
CLINIC_BUILTIN thread_block_tile<Size, Parent> tiled_partition(const Parent &parent) {
    if constexpr (Size > 32) __wide_tile(parent);
    return thread_block_tile<Size, Parent>((unsigned)parent.size());
}

CLINIC_BUILTIN thread_group tiled_partition(const thread_group &, unsigned size) {
    return thread_group(size);
}

template <class Group> CLINIC_BUILTIN void sync(const Group &group) {
    group.sync();
}
template <class Group> CLINIC_BUILTIN void synchronize(const Group &group) {
    group.sync();
}

} // namespace cooperative_groups

#endif
