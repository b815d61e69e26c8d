// Flags: -std=gnu++17
extern int bad;
typedef signed char V1 __attribute__((vector_size(32)));
struct Host { virtual void f(V1 a1) = 0; };
extern Host *host;
#ifdef CALLEE
int bad;
struct First { virtual void other() {} };
struct Derived : First, Host { int tag = 77; void f(V1 a1); };
Derived object; Host *host = &object;
void Derived::f(V1 a1) {
  bad |= tag != 77;
  bad |= a1[0] != -111 || a1[1] != -95 || a1[2] != -79 || a1[3] != -63 || a1[4] != -47 || a1[5] != -31;
  bad |= a1[6] != -15 || a1[7] != -126 || a1[8] != -110 || a1[9] != -94 || a1[10] != -78 || a1[11] != -62;
  bad |= a1[12] != -46 || a1[13] != -30 || a1[14] != -14 || a1[15] != -125 || a1[16] != -109 || a1[17] != -93;
  bad |= a1[18] != -77 || a1[19] != -61 || a1[20] != -45 || a1[21] != -29 || a1[22] != -13 || a1[23] != -124;
  bad |= a1[24] != -108 || a1[25] != -92 || a1[26] != -76 || a1[27] != -60 || a1[28] != -44 || a1[29] != -28;
  bad |= a1[30] != -12 || a1[31] != -123;
}
#else
void run(void) {
  host->f(V1{-111, -95, -79, -63, -47, -31, -15, -126, -110, -94, -78, -62, -46, -30, -14, -125, -109, -93, -77, -61, -45, -29, -13, -124, -108, -92, -76, -60, -44, -28, -12, -123});
}
int main(void) { run(); return bad; }
#endif
