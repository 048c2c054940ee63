// The baseline for start-up: what g++ takes to compile and link this.
#include <iostream>

int main() { std::cout << "Hello, world\n"; }
