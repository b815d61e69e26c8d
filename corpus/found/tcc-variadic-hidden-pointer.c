extern int bad;
typedef struct { long long f0[3]; } T1;
T1 f(int a1, ...);
#ifdef CALLEE
int bad;
T1 f(int a1, ...) {
  __builtin_va_list list; __builtin_va_start(list, a1);
  int a2 = __builtin_va_arg(list, int);
  __builtin_va_end(list);
  bad |= a1 != 0x14131211 || a2 != 0x24232221;
  return (T1){{0x3837363534333231LL, 0x4847464544434241LL, 0x5857565554535251LL}};
}
#else
void run(void) {
  T1 r = f(0x14131211, 0x24232221);
  bad |= r.f0[0] != 0x3837363534333231 || r.f0[1] != 0x4847464544434241 || r.f0[2] != 0x5857565554535251;
}
int main(void) { run(); return bad; }
#endif
