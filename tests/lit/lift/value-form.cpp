// RUN: abismith lower %s --emit value --target x86_64-linux-gnu | FileCheck %s
// RUN: abismith lower %s --emit value --target aarch64-linux-gnu | FileCheck %s

struct Small { int a, b, c; };
struct Big { long v[4]; };
struct Pinned { Pinned(); Pinned(const Pinned &); ~Pinned(); };
struct Tailed { Tailed(); long v[3]; char c; };

extern "C" {
Small small(Small);
Big big();
Big *where();
Pinned pinned(Pinned);
Tailed tailed();

// CHECK-LABEL: define {{.*}}%struct.Small @coerced(%struct.Small %x.value)
// CHECK-NOT: coerce
// CHECK: store %struct.Small %x.value, ptr %x, align 4, !abi.init
// CHECK: [[ARGUMENT:%.+]] = load %struct.Small, ptr %agg.tmp
// CHECK-NEXT: %value = call %struct.Small @small(%struct.Small [[ARGUMENT]])
// CHECK-NEXT: store %struct.Small %value, ptr %retval, align 4, !abi.init
// CHECK-NEXT: [[RESULT:%.+]] = load %struct.Small, ptr %retval
// CHECK-NEXT: ret %struct.Small [[RESULT]]
Small coerced(Small x) { return small(x); }

// CHECK-LABEL: define {{.*}}%struct.Pinned @unwinds()
// CHECK: %__retval = alloca %struct.Pinned
// CHECK: [[ARGUMENT:%.+]] = load %struct.Pinned, ptr %agg.tmp
// CHECK-NEXT: %value = invoke %struct.Pinned @pinned(%struct.Pinned [[ARGUMENT]])
// CHECK: store %struct.Pinned %value, ptr %__retval, align 1, !abi.init
Pinned unwinds() { return pinned({}); }

// CHECK-LABEL: define {{.*}}@assigns(
// CHECK-NOT: alloca
// CHECK: %value = call %struct.Big @big()
// CHECK-NEXT: %call = call ptr @where()
// CHECK-NEXT: store %struct.Big %value, ptr %call, align 8{{$}}
void assigns() { *where() = big(); }

// CHECK-LABEL: define {{.*}}@spares_tail_padding(
// CHECK: store %struct.Tailed %value, ptr %0, align 8, !abi.bytes [[BYTES:![0-9]+]]
void spares_tail_padding(Tailed &out) { out = tailed(); }

// CHECK-LABEL: define {{.*}}@overlaps(
// CHECK: store %struct.Tailed %value, ptr %shared, align 8, !abi.init !{{[0-9]+}}, !abi.bytes [[BYTES]]
// CHECK: store %struct.Tailed %value1, ptr %alone, align 8, !abi.init !{{[0-9]+$}}
void overlaps() {
  struct { [[no_unique_address]] Tailed shared; Tailed alone; } both{tailed(), tailed()};
}

// CHECK-LABEL: define {{.*}}@tail_calls(
// CHECK: %value = musttail call %struct.Big @big()
// CHECK-NEXT: ret %struct.Big %value
Big tail_calls() { [[clang::musttail]] return big(); }

// CHECK-LABEL: define {{.*}}@constant()
// CHECK-SAME: [[CONSTANT:#[0-9]+]]
[[gnu::const]] Big constant() { return {}; }
}

// CHECK: attributes [[CONSTANT]] = {{.*}} memory(none)
// CHECK: [[BYTES]] = !{i64 25}
