declare double @cbrt(double)

define i32 @twice(i32 %x) {
  %y = add i32 %x, %x
  ret i32 %y
}
