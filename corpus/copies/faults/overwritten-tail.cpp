// A callee may write all of its return slot, and the tail padding of a base
// class may hold a member of the derived one.
struct Base { long a[3]; char c; Base() = default; Base(int) {} };
struct Derived : Base { char neighbour; };
Base zeroed();

#ifdef CALLEE
Base zeroed() { Base r; __builtin_memset((void *)&r, 0, sizeof r); return r; }
#else
int main() {
  Derived d;
  d.neighbour = 42;
  static_cast<Base &>(d) = zeroed();
  return d.neighbour != 42;
}
#endif
