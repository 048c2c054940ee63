// Host code that only `host_sources` can find.
namespace optiling {
int Outside() { return 41; }
}  // namespace optiling
