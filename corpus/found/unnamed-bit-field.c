extern int bad;
typedef struct { int : 1; } T1;
void f(T1 a1, int a2);
#ifdef CALLEE
int bad;
void f(T1 a1, int a2) {
  bad |= a2 != 0x14131211;
}
#else
void run(void) {
  f((T1){}, 0x14131211);
}
int main(void) { run(); return bad; }
#endif
