struct Anchored {
  Anchored *self;
  Anchored() : self(this) {}
  Anchored(const Anchored &) : self(this) {}
};
Anchored make();

#ifdef CALLEE
Anchored make() { return Anchored(); }
#else
int main() {
  Anchored a = make();
  return a.self != &a;
}
#endif
