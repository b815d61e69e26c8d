// The runtime of generated batches. It is portable C, linked into abismith for
// the JIT, and compiled with -DABI_MAIN for an executable on any target.
#pragma once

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

/// Every symbol that a batch takes from the runtime.
#define ABI_RUNTIME_SYMBOLS(X)

#ifdef __cplusplus
}
#endif
