// A header that the operators of one family share.
#pragma once

constexpr int kAnswer = 42;
