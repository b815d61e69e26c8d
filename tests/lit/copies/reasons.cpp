// Each copy that stays is listed with its line and its reason.
// RUN: abismith copies --opt 2 %s | FileCheck %s

struct Big { long a[8]; };
struct Other { double a[8]; };
struct __attribute__((packed)) Packed { char c; Big big; };
struct Base { long a[3]; char c; Base() = default; Base(int) {} };
struct Derived : Base { char neighbour; };
Big make();
Big from(const Big *);
Base base();
void keep(const void *);
void take(Big);
extern "C" int mark() __attribute__((returns_twice));
Big global;

// CHECK: lowering: it does not link
// CHECK: Copies that lowering keeps at -O2

void escaped() {
  Big x;
  keep(&x);
  // CHECK-NEXT: reasons.cpp:[[#@LINE+1]]: 64 bytes in escaped(): x escapes at line [[#@LINE-1]]
  x = make();
}

long handler() {
  Big x = make();
  try {
    // CHECK-NEXT: :[[#@LINE+1]]: {{.*}}: the value of x is still needed at line [[#@LINE+3]]
    x = make();
  } catch (...) {
    return x.a[0];
  }
  return 0;
}

// CHECK-NEXT: :[[#@LINE+1]]: {{.*}}: the callee is handed x at line [[#@LINE+1]]
void itself() { Big x = from(&x); }
// CHECK-NEXT: :[[#@LINE+1]]: {{.*}}: global is not local, and the call at line [[#@LINE+1]] may see it or not return
void shared() { global = make(); }
// CHECK-NEXT: :[[#@LINE+1]]: {{.*}}: p is not aligned enough
void packed() { Packed p; p.big = make(); }
// CHECK-NEXT: :[[#@LINE+1]]: 25 bytes {{.*}}: the tail padding of d may hold another object
char tail() { Derived d; d.neighbour = 1; (Base &)d = base(); return d.neighbour; }
// CHECK-NEXT: :[[#@LINE+1]]: {{.*}}: it may reinterpret the bytes as another type
void punned() { Big x = make(); x.a[0]++; Other y; __builtin_memcpy(&y, &x, sizeof x); keep(&y); }
// CHECK-NEXT: :[[#@LINE+1]]: {{.*}}: the function calls setjmp or is a coroutine
void jumps() { Big x; mark(); x = make(); }
// CHECK-NEXT: :[[#@LINE+1]]: {{.*}}: the ABI passes this argument as a copy on the stack
void argument() { take(make()); }
// CHECK-NEXT: :[[#@LINE+1]]: {{.*}}: neither side is a whole local that can move into the other
void pointers(Big *to, const Big *source) { *to = *source; }
// CHECK-EMPTY:
