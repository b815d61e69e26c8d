// On AArch64 each pair of calls has one LLVM signature, and the increment of a
// loop is written first but emitted last.
// RUN: abismith lower %s --emit value --target aarch64-linux-gnu | FileCheck %s

typedef struct { int i; } Int;
typedef struct { long l; } Long;
typedef struct { long v[3]; } Big;
typedef struct { long v[5]; } Bigger;
void take(int, ...);

// CHECK-LABEL: define {{.*}}@sizes(
// CHECK: @take(i32 noundef 1, %struct.Long
// CHECK: @take(i32 noundef 2, %struct.Int
void sizes(Int i, Long l) { for (;; take(2, i)) take(1, l); }

// CHECK-LABEL: define {{.*}}@scalars(
// CHECK: @take(i32 noundef 1, i64 noundef
// CHECK: @take(i32 noundef 2, %struct.Long
void scalars(long n, Long l) { for (;; take(2, l)) take(1, n); }

// CHECK-LABEL: define {{.*}}@addresses(
// CHECK: @take(i32 noundef 1, ptr noundef %big)
// CHECK: @take(i32 noundef 2, %struct.Bigger
// CHECK: @take(i32 noundef 3, %struct.Big %
void addresses(Big big, Bigger bigger) {
  for (;; take(3, big)) {
    take(1, &big);
    take(2, bigger);
  }
}
