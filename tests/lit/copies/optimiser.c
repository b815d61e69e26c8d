// Sharing storage must not leave the optimiser with more copies than it would
// have had otherwise.
// RUN: abismith lower --opt 2 %s | opt -O2 -S | FileCheck %s --implicit-check-not 'call void @llvm.memcpy'

typedef struct { long a[4]; } Small;
typedef struct { long a[64]; } Big;
Small small(void), small_global;
Big big(void), big_global;
void use(const Big *);

// CHECK-LABEL: @split_into_scalars(
long split_into_scalars(void) {
  Small x = small();
  long first = x.a[0];
  Small y;
  y = small();
  first += y.a[0];
  y = small_global;
  use(0);
  return first + y.a[1];
}

// CHECK-LABEL: @dead_first_value(
void dead_first_value(void) {
  Big x = big_global;
  x = big();
  use(&x);
}
