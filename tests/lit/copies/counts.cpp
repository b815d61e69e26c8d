// Figures are of what ran, on both halves, and a dash where there is none.
// RUN: abismith copies --opt 0 %s | FileCheck %s
// RUN: abismith copies --opt 2 --json %s | FileCheck %s --check-prefix JSON
// RUN: %if gcc-12 %{ abismith copies --opt 0 --subject cc:g++-12 %s | FileCheck %s --check-prefix GCC %}
// RUN: abismith copies --opt 0 --subject cc:clang %s | FileCheck %s --check-prefix CLANG
// RUN: %exits 2 abismith copies %s.missing.c 2>&1 | FileCheck %s --check-prefix MISSING
// RUN: %exits 2 abismith copies %s -- -DBROKEN 2>&1 | FileCheck %s --check-prefix BROKEN

struct Big { long a[16]; };
struct Text { Text() {} Text(const Text &) {} Text(Text &&) {} };
Big make(long);
extern "C" void exit(int);

#ifdef BROKEN
#error does not compile
#elif defined CALLEE
Big make(long seed) { Big r; r.a[0] = seed; return r; }
#else
void loop(int n) { Big x; for (int i = 0; i < n; i++) x = make(i); }
void never() { Big x; x = make(0); }
void texts() { Text a, b = a, c = a, d = static_cast<Text &&>(a); }
int main() { loop(5); texts(); exit(0); }
#endif

// CHECK:      lowering:copy {{ *}}| lowering {{ *}}| clang-22
// CHECK-NEXT: copies bytes copy() move() stack |
// CHECK-NEXT: 5 640 0 0 [[#]] | 0 0 0 0 1{{..}} | 5 640 0 0 {{[23]..}} | loop(int)
// CHECK-NEXT: | 0 0 0 0 [[#]] | 0 0 0 0 [[#]] | make(long)
// CHECK-NEXT: 0 0 2 1 [[#]] | 0 0 2 1 [[#]] | 0 0 2 1 [[#]] | texts()
// CHECK-NEXT: | 0 0 2 1 [[#]] | 5 640 2 1 [[#]] | total

// GCC:   | - - - - [[#]] | loop(int)
// CLANG: | 5 640 0 0 [[#]] | 5 640 0 0 [[#]] | loop(int)

// JSON:      "side": "lowering",
// JSON-NEXT: "total": {
// JSON-NEXT:   "bytes": 0,
// JSON-NEXT:   "copies": 0,
// JSON-NEXT:   "copy_constructions": 2,
// JSON-NEXT:   "move_constructions": 1,

// MISSING: missing.c
// BROKEN: does not compile
