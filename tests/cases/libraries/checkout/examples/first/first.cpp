// A program inside a library's checkout. It is not linted, since ascsim supplies its include folders.
#include <cstdio>

#include "catlass/catlass.hpp"
#include "greeting.hpp"

int main() { std::printf("%s %d\n", kGreeting, kArchitecture); }
