// A value in a test's source, as far as it can be known without compiling. A pointer is the object that it points to.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/shipped/cpp/tokens.h"

namespace ascsim::cpp {

struct Object;
using Ref = std::shared_ptr<Object>;
using Refs = std::vector<Ref>;

struct Member {
    std::string name;
    Ref object;
};

struct Function {
    Span parameters;
    /// A constructor's, between the colon and the body.
    Span initialisers;
    Span body;
};

/// A longer list keeps only its length, and one element that stands for all.
constexpr std::size_t kMaxListItems = 16384;

struct Object {
    enum class Kind : std::uint8_t {
        Unknown,
        Null,
        Integer,
        Real,
        Text,
        /// A name that the source does not define, without its namespace: DT_FLOAT.
        Word,
        /// Braces, an array or a container.
        List,
        /// One of the source's own structs.
        Record,
        /// What a function or a constructor gave that the source does not define.
        Made,
        Lambda,
    };

    Kind kind = Kind::Unknown;
    long double number = 0;
    /// The text or the word; a list's element type; the name of the struct, or of the function that made it.
    std::string text;
    /// A list's elements, or the arguments that it was made from.
    Refs items;
    /// If not zero, the list is its only item this many times.
    std::size_t repeats = 0;
    /// A record's fields. For what was made, the methods called on it, each with a list of its arguments.
    std::vector<Member> members;
    Function function;

    bool is_number() const { return kind == Kind::Integer || kind == Kind::Real; }
    bool is_list() const { return kind == Kind::List; }
    std::size_t size() const { return repeats != 0 ? repeats : items.size(); }
    /// An unknown object if there is no such item.
    const Object& item(std::size_t position) const;
    /// The last of that name, or null.
    Ref member(std::string_view name) const;
    std::optional<std::int64_t> integer() const;
    std::optional<bool> truth() const;
    /// Nothing unless it is a list of known integers.
    std::optional<std::vector<std::int64_t>> integers() const;
};

Ref make(Object::Kind kind = Object::Kind::Unknown, std::string text = {}, Refs items = {});
Ref make_number(long double number, bool real = false);
Ref make_list(Refs items);
Ref make_filled(std::size_t count, const Object& element);
/// With all that it holds.
Ref copy_of(const Object& object, int depth = 0);
/// Keeps a list's length, but no longer knows its elements.
void forget_items(Object& list);

/// Unknown unless both are known.
Ref apply_operator(std::string_view symbol, const Object& left, const Object& right);

}  // namespace ascsim::cpp
