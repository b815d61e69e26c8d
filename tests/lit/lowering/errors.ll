; An object that must not be moved is never copied in silence.
; RUN: not %opt -passes=abi-lower -disable-output %s 2>&1 | FileCheck %s

target triple = "x86_64-linux-gnu"

%Str = type { ptr, i64 }

declare !abi.sig !0 %Str @make()
declare !abi.sig !1 void @consume(%Str)

; CHECK: cannot lower 'two_locals': the result must not be moved
define %Str @two_locals(i1 %c) !abi.sig !0 {
  %a = alloca %Str
  %b = alloca %Str
  br i1 %c, label %one, label %two
one:
  %x = load %Str, ptr %a
  ret %Str %x
two:
  %y = load %Str, ptr %b
  ret %Str %y
}

; CHECK: cannot lower 'assigned': a result that must not be moved is copied
define void @assigned(ptr %p) {
  %v = call %Str @make()
  store %Str %v, ptr %p
  ret void
}

; CHECK: cannot lower 'address_unknown': a result that must not be moved is copied
define void @address_unknown(ptr %p) {
  %v = call %Str @make()
  %q = load ptr, ptr %p
  store %Str %v, ptr %q, !abi.init !{}
  ret void
}

; CHECK: cannot lower 'stored_away': a parameter that must not be moved is copied
define void @stored_away(%Str %s, ptr %p) !abi.sig !1 {
  store %Str %s, ptr %p
  ret void
}

; CHECK: cannot lower 'made_up': an argument that must not be moved has to be a load
define void @made_up() {
  call void @consume(%Str zeroinitializer)
  ret void
}

; CHECK: cannot lower 'too_many_bytes': malformed !abi.bytes
define void @too_many_bytes(ptr %p) {
  store %Str zeroinitializer, ptr %p, !abi.bytes !{i64 17}
  ret void
}

!0 = !{!"pinned"}
!1 = !{null, !"pinned"}
