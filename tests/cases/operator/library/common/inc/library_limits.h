// Host code finds this through the library's root.
#pragma once

constexpr int kLibraryLimit = 100;
