// Flags: -mavx
typedef long long V __attribute__((vector_size(16)));
typedef union __attribute__((packed)) { V v; char c[25]; } T;
T f(void);
#ifdef CALLEE
T f(void) { return (T){.c = {[24] = 7}}; }
#else
int main(void) { return f().c[24] != 7; }
#endif
