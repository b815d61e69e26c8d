// RUN: abismith lower %s --target x86_64-linux-gnu -- -g | FileCheck %s

typedef struct { long v[4]; } Big;
Big make(Big);

// CHECK: define {{.*}}@f({{.*}} !dbg
// CHECK-DAG: #dbg_declare(ptr %given{{[.a-z]*}}, [[GIVEN:![0-9]+]],
// CHECK-DAG: call void @make({{.*}} !dbg [[CALL:![0-9]+]]
// CHECK-DAG: #dbg_declare(ptr %made, [[MADE:![0-9]+]],
// CHECK-DAG: [[GIVEN]] = !DILocalVariable(name: "given", arg: 1
// CHECK-DAG: [[MADE]] = !DILocalVariable(name: "made"
// CHECK-DAG: [[CALL]] = !DILocation(line: [[@LINE+2]],
void f(Big given, Big *out) {
  Big made = make(given);
  *out = made;
}
