// RUN: abismith classify %s --target x86_64-linux-gnu \
// RUN:   | FileCheck %s --strict-whitespace --implicit-check-not=hidden
// RUN: abismith classify %s --target aarch64-linux-gnu --json \
// RUN:   | FileCheck %s --check-prefix=JSON

// Value form gives the same answers as its source.
// RUN: abismith lower %s --emit value --target x86_64-linux-gnu -o %t.ll
// RUN: abismith classify %t.ll | FileCheck %s --check-prefix=IR

struct Mixed { int i; double d; };
struct Big { long v[3]; };
struct Never;

//      CHECK:{{^}}first
// CHECK-NEXT:  result  Big    by-address  address in rdi  ptr sret(%struct.Big) align 8
// CHECK-NEXT:  mixed   Mixed  direct      rsi, xmm0       i32, double
// CHECK-NEXT:  #2      short  extend      rdx             i16 signext
// CHECK-NEXT:  big     Big    byval       stack+0         ptr byval(%struct.Big) align 8
// CHECK-NEXT:  ...
// JSON: "name": "first"
// JSON-NEXT: "result": {
// JSON-NEXT: "by_address": true
// JSON: "register": "x8"
// IR: mixed.value %struct.Mixed direct rsi, xmm0 i32, double
Big first(Mixed mixed, short, Big big, ...);
Big first(Mixed mixed, short, Big big, ...) { return big; }

//      CHECK:{{^}}space::Class::method
// CHECK-NEXT:  result  float
// CHECK-NEXT:  this    {{.*}}Class *  direct  rdi
namespace space {
struct Class {
  float method();
  void hidden() = delete;
};
} // namespace space

//      CHECK:{{^}}incomplete
// CHECK-NEXT:  skipped: the type 'Never' is incomplete
void incomplete(Never);

template <typename T> T hidden(T);

//      CHECK:{{^}}instantiated
// CHECK-NEXT:  result  Box<double>  direct  xmm0
// CHECK-NEXT:  #1      Box<int>     direct  rdi
template <typename T> struct Box { T value; };
Box<double> instantiated(Box<int>);

//      CHECK:{{^}}impossible
// CHECK-NEXT:  skipped: the type 'Box<Never>' cannot be instantiated
Box<Never> impossible();
