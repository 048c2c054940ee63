// A header that the examples of a checkout share.
#pragma once

constexpr const char* kGreeting = "built for";
