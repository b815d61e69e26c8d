// The searches have a linear allowance, and a long function does not use it up.
// RUN: abismith lower %s | FileCheck %s --implicit-check-not 'call void @llvm.memcpy'
// RUN: abismith lower --opt 2 %s | FileCheck %s --implicit-check-not 'call void @llvm.memcpy'

struct Big { long a[16]; };
struct Guard { ~Guard(); };
Big make();
void use(const Big *);
bool coin();

#define TEN(S) S S S S S S S S S S
#define THOUSAND(S) TEN(TEN(TEN(S)))

// CHECK-LABEL: define {{.*}}one_variable
void one_variable() {
  Guard makes_them_invokes;
  Big x;
  while (coin()) { THOUSAND(if (coin()) x = make();) }
  use(&x);
}

// CHECK-LABEL: define {{.*}}many_variables
void many_variables() { THOUSAND({ Big x = make(); if (coin()) x = make(); Big y = x; use(&y); }) }

// CHECK-LABEL: define {{.*}}many_returns
Big many_returns() {
  THOUSAND(if (coin()) { Big x = make(); x.a[0]++; return (coin(), x); })
  return make();
}
