/* What the rewriter's output calls. These turn C++ types into what the C core needs to know. */
#ifndef CLINIC_REWRITTEN_H
#define CLINIC_REWRITTEN_H

#include "checker/label.h"
#include "inline.h"
#include "kernel_abi.h"

#define CLINIC_UNCHECKED __attribute__((no_sanitize("thread", "undefined")))

/* A type's name, inside a function's signature. As a constant, it costs no code. */
template <class T> constexpr const char *clinic_signature() {
    return __PRETTY_FUNCTION__;
}
template <class T> inline constexpr const char *clinic_signature_of = clinic_signature<T>();

/* The type of one element of a variable. */
template <class T> struct clinic_element {
    typedef T type;
    static const size_t size = sizeof(T);
};
template <class T, size_t N> struct clinic_element<T[N]> : clinic_element<T> {};
template <class T> struct clinic_element<T[]> : clinic_element<T> {};

/* 0 for a type that is only declared. */
template <class T, class = size_t> inline constexpr size_t clinic_size_of = 0;
template <class T> inline constexpr size_t clinic_size_of<T, decltype(sizeof(T))> = sizeof(T);

template <class T> CLINIC_METHOD void clinic_label(const char *name, T *) {
    clinic_label_next(name, clinic_signature_of<T>, clinic_size_of<T>);
}
inline void clinic_label(const char *name, ...) {
    clinic_label_next(name, 0, 0);
}

template <class T> CLINIC_METHOD bool clinic_is_pointer(T *const *) {
    return true;
}
CLINIC_METHOD bool clinic_is_pointer(const volatile void *) {
    return false;
}

/* The flags for clinic_enter_local, by how a variable with elements of this type is declared. A
 * constructor's arguments could fill a row of single bytes with any pattern. */
template <class T> struct clinic_local_type {
    enum {
        has_value = (__is_class(T) || __is_union(T) ? CLINIC_IS_CLASS : 0) |
                    (__is_same(T, bool) ? CLINIC_IS_BOOL : 0),
        without_initialiser =
            has_value | (__is_trivially_constructible(T) ? CLINIC_UNSET : CLINIC_CONSTRUCTED),
        after_arguments = has_value | (__is_class(T) && alignof(T) >= 4 ? CLINIC_CONSTRUCTED : 0)
    };
};

extern "C" CLINIC_UNCHECKED inline void
clinic_configure(dim3 grid, dim3 block = 1, size_t shared_bytes = 0, cudaStream_t stream = 0) {
    uint3 sizes[] = {{grid.x, grid.y, grid.z}, {block.x, block.y, block.z}};
    clinic_push_configuration(sizes, sizes + 1, shared_bytes, stream);
}

template <class T> struct clinic_is_code { static const bool value = false; };
template <class R, class... A> struct clinic_is_code<R (*)(A...)> {
    static const bool value = true;
};

/* What a pointer's type tells a compiler, which decides what its accesses cost. */
template <class T, class = size_t> inline constexpr size_t clinic_alignment_of = 0;
template <class T> inline constexpr size_t clinic_alignment_of<T, decltype(sizeof(T))> = alignof(T);
template <class T> struct clinic_pointer { static constexpr bool is_one = false; };
template <class T> struct clinic_pointer<T *> {
    static constexpr bool is_one = true, is_restricted = false;
    static constexpr size_t element = clinic_size_of<T>, alignment = clinic_alignment_of<T>;
};
template <class T> struct clinic_pointer<T *__restrict__> : clinic_pointer<T *> {
    static constexpr bool is_restricted = true;
};

/* Padding is cleared, so that it is not taken for a member that the host has left unset. */
template <class T> CLINIC_METHOD void clinic_parameter(const char *name, const volatile T &value) {
    if constexpr (__is_class(T) && __is_trivially_copyable(T)) __builtin_clear_padding((T *)&value);
    clinic_note_parameter(name, &value, sizeof value,
                          __builtin_classify_type(*(T *)0) == 5 && !clinic_is_code<T>::value);
    typedef clinic_pointer<T> Pointer;
    if constexpr (Pointer::is_one && !clinic_is_code<T>::value)
        clinic_note_pointer(Pointer::element, Pointer::alignment, Pointer::is_restricted);
    constexpr int sort = __builtin_classify_type(*(T *)0); /* 1 to 4 are integers, and 8 a real */
    if constexpr (__is_enum(T))
        clinic_note_number(CLINIC_SIGNED);
    else if constexpr (sort >= 1 && sort <= 4)
        clinic_note_number(T(-1) < T(0) ? CLINIC_SIGNED : CLINIC_UNSIGNED);
    else if constexpr (sort == 8)
        clinic_note_number(CLINIC_REAL);
}

/* Each thread gets a copy of an argument's bytes: a GPU calls no constructor or destructor. */
template <class T, bool = __is_trivially_copyable(T)> struct clinic_passed {
    typedef T type;
    typedef T &source;
};
template <class T> struct clinic_passed<T, false> {
    typedef T &type;
    struct source {
        alignas(T) char bytes[sizeof(T)];
        CLINIC_UNCHECKED explicit source(T &value) {
            for (size_t i = 0; i < sizeof bytes; i++) bytes[i] = (&(const char &)value)[i];
        }
        operator T &() { return *(T *)bytes; }
    };
};
template <class T> struct clinic_passed<T &, false> { typedef T &type, &source; };

template <class Body> CLINIC_UNCHECKED void clinic_run(const void *body) {
    (*(const Body *)body)();
}

template <class Body>
void clinic_kernel(const char *name, unsigned thread_limit, const Body &body) {
    clinic_launch(name, __builtin_return_address(0), thread_limit, clinic_run<Body>, &body,
                  sizeof body);
}

/* A __shared__ declaration. An extern one has size 0. */
struct clinic_shared_variable {
    void *address; /* once it is known to stay the same */
    const char *name, *signature;
    size_t size, element, columns;
};

template <class T> constexpr clinic_shared_variable clinic_describe(const char *name, size_t size) {
    typedef clinic_element<T> Element;
    return {0,    name,          clinic_signature_of<typename Element::type>,
            size, Element::size, std::rank<T>::value == 2 ? std::extent<T, 1>::value : 0};
}

/* Its branch is none of the program's, so a profile must not count it. */
extern "C" CLINIC_UNCHECKED __attribute__((no_sanitize_coverage)) inline void *
clinic_shared(clinic_shared_variable *variable) {
    if (variable->address) return variable->address;
    void *address = clinic_shared_memory(variable->name, variable->size, variable->signature,
                                         variable->element, variable->columns);
    if (variable->size) variable->address = address;
    return address;
}

template <class T>
void *clinic_variable(void **cell, clinic_space space, T &initial, const char *name) {
    typedef clinic_element<T> Element;
    return clinic_declare_variable(cell, space, &initial, sizeof initial, name,
                                   clinic_signature_of<typename Element::type>, Element::size);
}

#endif
