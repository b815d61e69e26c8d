extern int bad;
void f(__bf16 a1);
#ifdef CALLEE
int bad;
void f(__bf16 a1) {
  bad |= (union { __bf16 from; unsigned short to; }){a1}.to != 0x3fc0;
}
#else
__attribute__((noinline)) __bf16 make_a1(void) { return (union { unsigned short from; __bf16 to; }){0x3fc0}.to; }
void run(void) {
  f(make_a1());
}
int main(void) { run(); return bad; }
#endif
