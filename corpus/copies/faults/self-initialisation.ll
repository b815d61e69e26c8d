; `Big x = make(&x);` The callee's local and x are different objects, so a store
; to x must not change the local. This is IR because clang gets the C wrong.
%Big = type { [4 x i64] }

define %Big @make(ptr %other) noinline {
  %__retval = alloca %Big
  store volatile i64 1, ptr %__retval
  store volatile i64 99, ptr %other
  %result = load %Big, ptr %__retval
  ret %Big %result
}

define i32 @main() {
  %x = alloca %Big
  %made = call %Big @make(ptr %x)
  store %Big %made, ptr %x, !abi.init !{}
  %first = load i64, ptr %x
  %wrong = icmp ne i64 %first, 1
  %status = zext i1 %wrong to i32
  ret i32 %status
}
