// The same host code, inside a checkout. It is not linted, since ascsim supplies its include folders.
#include "../shared_host.cpp"
