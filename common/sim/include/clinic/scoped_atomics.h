/* libcu++'s atomics, in terms of CUDA's own. An operation that releases has a fence of its scope
 * before it, and one that acquires has one after it. At thread scope it is a plain access. */
#ifndef CLINIC_SCOPED_ATOMICS_H
#define CLINIC_SCOPED_ATOMICS_H

#include "../cuda_runtime.h"
#include "device_abi.h"
#include "inline.h"

namespace cuda {

enum thread_scope {
    thread_scope_system,
    thread_scope_device,
    thread_scope_block,
    thread_scope_thread = 10
};

enum memory_order {
    memory_order_relaxed,
    memory_order_consume,
    memory_order_acquire,
    memory_order_release,
    memory_order_acq_rel,
    memory_order_seq_cst
};

} // namespace cuda

namespace clinic {

/* The scope is a constant, as the core takes a system fence in a program for a sign that its
 * kernels talk to the host. */
template <cuda::thread_scope Scope> CLINIC_BUILTIN void fence_in() {
    if (!clinic_on_device() || Scope == cuda::thread_scope_thread) return;
    if constexpr (Scope == cuda::thread_scope_system)
        clinic_device_system_fence();
    else
        clinic_device_fence(Scope == cuda::thread_scope_device);
}

template <class T> constexpr clinic_type type_of() {
    if (std::is_floating_point<T>::value) return sizeof(T) == 4 ? CLINIC_F32 : CLINIC_F64;
    if (std::is_signed<T>::value) return sizeof(T) == 4 ? CLINIC_I32 : CLINIC_I64;
    return sizeof(T) == 4 ? CLINIC_U32 : CLINIC_U64;
}

template <class Word>
CLINIC_BUILTIN uint64_t update_plainly(Word *address, clinic_operation operation, clinic_type type,
                                       uint64_t value, uint64_t expected) {
    if (operation == CLINIC_PUT) return *address = (Word)value;
    const Word old = *address;
    if (operation != CLINIC_GET)
        *address = (Word)clinic_atomic_result(operation, type, old, value, expected);
    return old;
}

/* Every operation comes here. It is not inlined, so that host code may call it too. */
template <class T, clinic_operation Operation, cuda::thread_scope Scope>
uint64_t scoped_atomic(void *address, cuda::memory_order order, uint64_t value,
                       uint64_t expected = 0) {
    constexpr clinic_type type = type_of<T>();
    constexpr bool confirms =
        Operation == CLINIC_CAS || Operation == CLINIC_MIN || Operation == CLINIC_MAX;
    if (!clinic_on_device()) /* as at any of its atomics, the host may change threads */
        (void)__atomic_load_n((unsigned *)address, __ATOMIC_RELAXED);
    if (!clinic_on_device() || Scope == cuda::thread_scope_thread)
        return update_plainly((typename word<sizeof(T)>::type *)address, Operation, type, value,
                              expected);
    if (Operation != CLINIC_GET && order >= cuda::memory_order_release) fence_in<Scope>();
    uint64_t old;
    if (Scope == cuda::thread_scope_block) {
        if constexpr (confirms)
            old = clinic_device_confirming_block_atomic(address, Operation, type, value, expected);
        else
            old = clinic_device_block_atomic(address, Operation, type, value, expected);
    } else {
        if constexpr (confirms)
            old = clinic_device_confirming_atomic(address, Operation, type, value, expected);
        else
            old = clinic_device_atomic(address, Operation, type, value, expected);
    }
    if (Operation != CLINIC_PUT && order != cuda::memory_order_relaxed &&
        order != cuda::memory_order_release)
        fence_in<Scope>();
    return old;
}

#define CLINIC_ORDER cuda::memory_order order = cuda::memory_order_seq_cst

#define CLINIC_FETCH(name, sign, operation, Operand, operand)                                      \
    CLINIC_METHOD T fetch_##name(Operand value, CLINIC_ORDER) const {                              \
        return apply<operation>(order, operand);                                                   \
    }                                                                                              \
    CLINIC_METHOD T operator sign##=(Operand value) const {                                        \
        return (T)(fetch_##name(value) sign value);                                                \
    }

/* What cuda::atomic and cuda::atomic_ref share. The value is kept as a Stored, at Self's address().
 */
template <class Self, class T, class Stored, cuda::thread_scope Scope> class atomic_operations {
    typedef std::conditional_t<std::is_pointer<T>::value, ptrdiff_t, T> Step;

    static CLINIC_METHOD uint64_t bits_of(T value) { return to_bits((Stored)value); }

    /* A pointer moves by whole elements. */
    static CLINIC_METHOD uint64_t bits_of_step(Step step) {
        if constexpr (std::is_pointer<T>::value)
            return (uint64_t)step * sizeof(*(T)0);
        else
            return bits_of(step);
    }

    template <clinic_operation Operation>
    CLINIC_METHOD T apply(cuda::memory_order order, uint64_t value, uint64_t expected = 0) const {
        return (T)from_bits<Stored>(scoped_atomic<Stored, Operation, Scope>(
            static_cast<const Self *>(this)->address(), order, value, expected));
    }

    template <clinic_operation Operation>
    CLINIC_METHOD T extreme(T value, cuda::memory_order order) const {
        if constexpr (std::is_floating_point<T>::value) {
            T old = load(cuda::memory_order_relaxed);
            while (!compare_exchange_weak(
                old, (Operation == CLINIC_MIN ? value < old : value > old) ? value : old, order)) {
            }
            return old;
        } else {
            return apply<Operation>(order, bits_of(value));
        }
    }

  public:
    typedef T value_type;
    static constexpr bool is_always_lock_free = true;
    CLINIC_METHOD bool is_lock_free() const { return true; }

    CLINIC_METHOD T load(CLINIC_ORDER) const { return apply<CLINIC_GET>(order, 0); }
    CLINIC_METHOD operator T() const { return load(); }
    CLINIC_METHOD void store(T value, CLINIC_ORDER) const {
        apply<CLINIC_PUT>(order, bits_of(value));
    }
    CLINIC_METHOD T operator=(T value) const { return store(value), value; }
    CLINIC_METHOD T exchange(T value, CLINIC_ORDER) const {
        return apply<CLINIC_EXCH>(order, bits_of(value));
    }

    /* The order for failure is never the stronger one, so the one for success serves both. */
    CLINIC_METHOD bool compare_exchange_strong(T &expected, T value, CLINIC_ORDER,
                                               cuda::memory_order = {}) const {
        const uint64_t wanted = bits_of(expected);
        const T old = apply<CLINIC_CAS>(order, bits_of(value), wanted);
        if (bits_of(old) == wanted) return true;
        expected = old;
        return false;
    }
    CLINIC_METHOD bool compare_exchange_weak(T &expected, T value, CLINIC_ORDER,
                                             cuda::memory_order = {}) const {
        return compare_exchange_strong(expected, value, order);
    }

    CLINIC_FETCH(add, +, CLINIC_ADD, Step, bits_of_step(value))
    CLINIC_FETCH(sub, -, CLINIC_SUB, Step, bits_of_step(value))
    CLINIC_FETCH(and, &, CLINIC_AND, T, bits_of(value))
    CLINIC_FETCH(or, |, CLINIC_OR, T, bits_of(value))
    CLINIC_FETCH(xor, ^, CLINIC_XOR, T, bits_of(value))
    CLINIC_METHOD T fetch_min(T value, CLINIC_ORDER) const {
        return extreme<CLINIC_MIN>(value, order);
    }
    CLINIC_METHOD T fetch_max(T value, CLINIC_ORDER) const {
        return extreme<CLINIC_MAX>(value, order);
    }
    CLINIC_METHOD T operator++() const { return *this += 1; }
    CLINIC_METHOD T operator--() const { return *this -= 1; }
    CLINIC_METHOD T operator++(int) const { return fetch_add(1); }
    CLINIC_METHOD T operator--(int) const { return fetch_sub(1); }

    CLINIC_METHOD void wait(T old, CLINIC_ORDER) const {
        while (bits_of(load(order)) == bits_of(old)) {
        }
    }
    CLINIC_METHOD void notify_one() const {}
    CLINIC_METHOD void notify_all() const {}
};

/* A cuda::atomic<bool> takes a whole word. */
template <class T> using stored_as = std::conditional_t<std::is_same<T, bool>::value, unsigned, T>;

/* The undeclared name makes the compile step report a missing feature. */
template <class T, bool = sizeof(T) == 4 || sizeof(T) == 8> struct atomic_word { typedef T type; };
template <class T> struct atomic_word<T, false> { typedef decltype(__narrow_atomic(T())) type; };

} // namespace clinic

namespace cuda {

template <class T, thread_scope Scope = thread_scope_system>
class atomic_ref
    : public clinic::atomic_operations<atomic_ref<T, Scope>, ::std::remove_cv_t<T>,
                                       typename clinic::atomic_word<::std::remove_cv_t<T>>::type,
                                       Scope> {
    T *target_;

  public:
    static constexpr size_t required_alignment = sizeof(T);
    CLINIC_METHOD explicit constexpr atomic_ref(T &target) : target_(&target) {}
    atomic_ref(const atomic_ref &) = default;
    atomic_ref &operator=(const atomic_ref &) = delete;
    using atomic_ref::atomic_operations::operator=;
    CLINIC_METHOD void *address() const { return (void *)target_; }
};

template <class T, thread_scope Scope = thread_scope_system>
class atomic
    : public clinic::atomic_operations<
          atomic<T, Scope>, T, typename clinic::atomic_word<clinic::stored_as<T>>::type, Scope> {
    alignas(sizeof(clinic::stored_as<T>)) mutable clinic::stored_as<T> value_;

  public:
    atomic() = default;
    CLINIC_METHOD constexpr atomic(T value) : value_(value) {}
    atomic(const atomic &) = delete;
    atomic &operator=(const atomic &) = delete;
    using atomic::atomic_operations::operator=;
    CLINIC_METHOD void *address() const { return &value_; }
};

inline void atomic_thread_fence(memory_order order, thread_scope scope = thread_scope_system) {
    if (order == memory_order_relaxed) return;
    if (scope == thread_scope_system) clinic::fence_in<thread_scope_system>();
    if (scope == thread_scope_device) clinic::fence_in<thread_scope_device>();
    if (scope == thread_scope_block) clinic::fence_in<thread_scope_block>();
}

namespace std {

template <class T> using atomic = cuda::atomic<T>;
template <class T> struct atomic_ref : cuda::atomic_ref<T> {
    CLINIC_METHOD explicit constexpr atomic_ref(T &target) : cuda::atomic_ref<T>(target) {}
    using cuda::atomic_ref<T>::atomic_operations::operator=;
};
using cuda::atomic_thread_fence, cuda::memory_order, cuda::memory_order_relaxed,
    cuda::memory_order_consume, cuda::memory_order_acquire, cuda::memory_order_release,
    cuda::memory_order_acq_rel, cuda::memory_order_seq_cst;

} // namespace std
} // namespace cuda

#endif
