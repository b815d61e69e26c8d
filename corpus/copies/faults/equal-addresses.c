// Two live objects have different addresses, even while they hold the same.
typedef struct { long a[4]; } Big;

int main(void) {
  Big x = {{1, 2, 3, 4}};
  Big y = x;
  const Big *first = &x, *second = &y;
  return first == second;
}
