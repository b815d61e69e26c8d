// Flags: -std=gnu++17
extern int bad; extern unsigned long alive;
void publish(const volatile void *object, long align);
struct T1 {
  int f0;
  T1(int v0) : f0(v0) { alive += (unsigned long)this; }
  T1(const T1 &o) : f0(o.f0) { alive += (unsigned long)this; }
  ~T1() { alive -= (unsigned long)this; }
};
struct T2 { T1 f0; };
extern "C" void f(T2 a1);
#ifdef CALLEE
int bad; unsigned long alive;
void f(T2 a1) {
  bad |= a1.f0.f0 != 0x14131211;
  a1 = T2{{0x24232221}};
  publish(&a1, alignof(T2));
}
#else
void publish(const volatile void *object, long align) { bad |= (unsigned long)object % align != 0; }
void run(void) {
  f(T2{{0x14131211}});
}
int main(void) { run(); return bad || alive; }
#endif
