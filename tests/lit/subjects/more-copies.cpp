// RUN: rm -rf %t && abismith check %s --out %t
// RUN: abismith check %s --baseline %t
// RUN: %exits 1 abismith check %s --subject lowering:copy --baseline %t | FileCheck %s
// CHECK: REGRESSION more-copies.cpp: bytes copied in make(): 64, was 0

// RUN: %exits 2 abismith check %root/corpus/copies/removable.c --baseline %t 2>&1 | FileCheck %s --check-prefix=OTHER
// OTHER: the baseline has nothing in common with this run

struct Big { long a[8]; };
Big make() { Big r; r.a[0] = 0; return r; }
int main() { return make().a[0]; }
