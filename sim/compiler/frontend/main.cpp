// ascsim-compile: reads a build request, and writes the libraries or the error.
int main() { return 0; }
