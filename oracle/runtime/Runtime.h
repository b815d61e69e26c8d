// The runtime of generated batches. It is portable C, linked into abismith for
// the JIT, and compiled with -DABI_MAIN for an executable on any target.
#pragma once

#include <setjmp.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Runs the cases in a forked worker, and resumes in a new one after a crash, a
/// hang or an uncaught exception. Writes tab-separated lines to FD:
///
///   fail N KIND PATH EXPECTED ACTUAL   the first failure of case N; KIND is
///                                      value, identity, neighbour, crash or
///                                      hang
///   copies N COPIES MOVES              unless both are zero
///   done COUNT
///
/// Returns the number of cases that failed, or -1 if it could not run them.
int abi_run(void (*const *Cases)(void), unsigned Count, int FD);

// The rest is for generated code, which declares it again in its own text.

/// Always 1, but no compiler can know that.
extern int abi_one;
/// Zero when a case starts. Its constructors and destructors count them.
extern int abi_copies, abi_moves, abi_fuse;

/// A value that a case has read, for abi_check to judge.
union abi_value {
  long long Integer;
  float Float;
  double Double;
  long double LongDouble;
  const volatile void *Pointers[2];
  unsigned char Bytes[16];
};
enum { ABI_SEEN_COUNT = 64, ABI_MAX_ARGUMENTS = 16 };
extern union abi_value abi_seen[ABI_SEEN_COUNT];

/// Judges abi_seen, in order. Each entry of Facts is a letter, a path, `=`, the
/// expected bytes in hex and `;`. The letter says how the value was stored:
///
///   b     as those bytes
///   s, u  as a signed or unsigned integer of that size, widened to Integer
///   p     as Pointers: the first must be less than one expected byte's value
///         past the second
///
/// A mismatch is a `neighbour` failure if IsNeighbour, and otherwise a `value`
/// or `identity` failure.
void abi_check(int IsNeighbour, const char *Facts);

/// The ledger of live objects. An object that may be relocated passes null.
void abi_made(const volatile void *Object);
void abi_destroyed(const volatile void *Object);

/// Lets an object escape, and checks its alignment.
void abi_publish(const volatile void *Object, long Align);
/// Returns a copy of the object that ends where an unreadable page begins.
void *abi_guard(const void *Object, long Size);
/// Called in each of ABI_ROUNDS rounds of a loop; fails if the stack grows.
void abi_round(int Round);
enum { ABI_ROUNDS = 48 };
/// Jumps to abi_landing, which the case has given to _setjmp.
void abi_jump(void);
extern jmp_buf abi_landing;

/// On x86-64, abi_shim stands in for a function of any type that does not
/// throw. It calls the target with other values in the callee-saved registers,
/// and leaves in their place here what those registers hold afterwards.
enum {
  ABI_TARGET,
  ABI_RETURN,
  ABI_RDI,
  ABI_RAX,
  ABI_RBX,
  ABI_REGISTER_COUNT = 10
};
extern long abi_registers[ABI_REGISTER_COUNT];
void abi_shim(void);
#define ABI_SWAP_SAVED                                                         \
  "xchg %rbx, abi_registers+32(%rip); xchg %rbp, abi_registers+40(%rip)\n"     \
  "xchg %r12, abi_registers+48(%rip); xchg %r13, abi_registers+56(%rip)\n"     \
  "xchg %r14, abi_registers+64(%rip); xchg %r15, abi_registers+72(%rip)\n"
#define ABI_SHIM                                                               \
  ".pushsection .text; .globl abi_shim; abi_shim:\n"                           \
  "popq abi_registers+8(%rip); mov %rdi, "                                     \
  "abi_registers+16(%rip)\n" ABI_SWAP_SAVED                                    \
  "call *abi_registers(%rip); mov %rax, "                                      \
  "abi_registers+24(%rip)\n" ABI_SWAP_SAVED                                    \
  "jmp *abi_registers+8(%rip); .popsection\n"

/// Tabled cases. Each half describes its own layouts in an array of words.
///
/// A signature is its number of arguments and then, for the result and each
/// argument, how many words before the signature that type's layout starts. A
/// layout is a number of fields and then, for each, its offset, its size plus
/// 256 times its class, and two words of path. A path has a byte for each step,
/// lowest first: a member's number plus 1, or a subscript plus 128.
enum { ABI_INTEGER, ABI_BOOL, ABI_FLOAT, ABI_X87 };
extern void *abi_args[ABI_MAX_ARGUMENTS];
/// Fills the objects that abi_args points to.
void abi_fill(const unsigned *Signature);
/// Fills the result, and then checks the arguments, whose addresses follow.
void abi_callee(const unsigned *Signature, void *Result, ...);
void abi_result(const unsigned *Signature, const void *Result);

// clang-format off
/// Every symbol that a batch takes from the runtime.
#define ABI_RUNTIME_SYMBOLS(X) \
  X(abi_one) X(abi_copies) X(abi_moves) X(abi_fuse) \
  X(abi_seen) X(abi_check) X(abi_made) X(abi_destroyed) \
  X(abi_publish) X(abi_guard) X(abi_round) X(abi_jump) \
  X(abi_landing) X(abi_args) X(abi_shim) X(abi_registers) \
  X(abi_fill) X(abi_callee) X(abi_result)
// clang-format on

#ifdef __cplusplus
}
#endif
