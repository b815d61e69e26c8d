; RUN: %opt -passes=abi-lower -S %s | FileCheck %s

target triple = "x86_64-linux-gnu"

%Big = type { i64, i64, i64 }

; CHECK: define void @f({{.*}} %b) {{.*}} !dbg [[PROGRAM:![0-9]+]]
; CHECK-NEXT: #dbg_declare(ptr %b,
; CHECK-NEXT: call void @f({{.*}} !dbg [[LINE:![0-9]+]]
; CHECK-NEXT: ret void, !dbg [[LINE]]
; CHECK: define void @mismatched(
; CHECK: call void @f({{.*}} !dbg
; CHECK: [[PROGRAM]] = distinct !DISubprogram(name: "f"
; CHECK: [[LINE]] = !DILocation(line: 7
define %Big @f(%Big %b) !dbg !2 {
  %b.addr = alloca %Big
  store %Big %b, ptr %b.addr
    #dbg_declare(ptr %b.addr, !DILocalVariable(name: "b", arg: 1, scope: !2), !DIExpression(), !3)
  %v = load %Big, ptr %b.addr
  %r = call %Big @f(%Big %v), !dbg !3
  ret %Big %r, !dbg !3
}

; This call needs no location until its type becomes that of @f.
define void @mismatched(ptr %p, %Big %b) !dbg !4 {
  call void @f(ptr %p, %Big %b)
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!1}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !DIFile(filename: "f.c", directory: ""), emissionKind: FullDebug)
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = distinct !DISubprogram(name: "f", type: !DISubroutineType(types: !{}), unit: !0, spFlags: DISPFlagDefinition)
!3 = !DILocation(line: 7, scope: !2)
!4 = distinct !DISubprogram(name: "mismatched", type: !DISubroutineType(types: !{}), unit: !0, spFlags: DISPFlagDefinition)
