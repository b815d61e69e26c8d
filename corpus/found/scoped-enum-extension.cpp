// Flags: -std=gnu++17
extern int bad; extern volatile long long wide;
enum class E1 : unsigned char {};
extern "C" void f(E1 a1);
#ifdef CALLEE
int bad; volatile long long wide;
void f(E1 a1) {
  wide = (unsigned char)a1, bad |= wide != 0x91;
}
#else
void run(void) {
  f((E1)0x91);
}
int main(void) { run(); return bad; }
#endif
