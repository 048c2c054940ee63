// Values as bytes, for this same program to read back: from its cache, or from a forked copy of itself.
#pragma once

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "sim/base/diagnostic.h"

namespace ascsim {

/// Writes values, or reads them back in the same order. A struct with padding, strings or lists needs a function
/// `archive_members(Archive&, Struct&)` in namespace ascsim. Bytes that are cut short read as zeros and empty lists.
class Archive {
public:
    Archive() = default;
    explicit Archive(std::string_view bytes) : reading_(true), rest_(bytes) {}

    template <class... Values>
    void operator()(Values&... values) {
        (transfer(values), ...);
    }
    const std::string& written() const { return written_; }
    /// Whether the values that were read took all the bytes, and lacked none.
    bool read_exactly() const { return rest_.empty() && !cut_short_; }

private:
    /// Padding is left out, so that equal values give equal bytes.
    template <class Value>
    static constexpr bool kIsPlain = std::has_unique_object_representations_v<Value> || std::is_floating_point_v<Value>;

    void transfer_bytes(void* bytes, std::size_t size) {
        if (reading_) {
            cut_short_ = cut_short_ || size > rest_.size();
            rest_.remove_prefix(rest_.copy(static_cast<char*>(bytes), size));
        } else {
            written_.append(static_cast<const char*>(bytes), size);
        }
    }
    template <class Sequence>
    void transfer_size(Sequence& sequence) {
        std::size_t size = sequence.size();
        transfer(size);
        if (!reading_) return;
        cut_short_ = cut_short_ || size > rest_.size();
        sequence.resize(std::min(size, rest_.size()));
    }

    template <class Value>
    void transfer(Value& value) {
        if constexpr (kIsPlain<Value>) {
            transfer_bytes(&value, sizeof value);
        } else {
            archive_members(*this, value);
        }
    }
    void transfer(std::string& text) {
        transfer_size(text);
        transfer_bytes(text.data(), text.size());
    }
    template <class Item>
    void transfer(std::vector<Item>& items) {
        transfer_size(items);
        if constexpr (kIsPlain<Item>) {
            if (!items.empty()) transfer_bytes(items.data(), items.size() * sizeof(Item));
        } else {
            for (Item& item : items) transfer(item);
        }
    }
    template <class Item, std::size_t kSize>
    void transfer(std::array<Item, kSize>& items) {
        for (Item& item : items) transfer(item);
    }
    template <class Item>
    void transfer(std::optional<Item>& item) {
        bool present = item.has_value();
        transfer(present);
        if (present && !item) item.emplace();
        if (item) transfer(*item);
    }
    void transfer(std::pair<std::string, std::string>& pair) { (*this)(pair.first, pair.second); }
    void transfer(std::map<std::string, std::string>& map) {
        std::vector<std::pair<std::string, std::string>> pairs(map.begin(), map.end());
        transfer(pairs);
        map.insert(pairs.begin(), pairs.end());
    }
    void transfer(Location& one) { (*this)(one.file, one.line, one.note); }
    void transfer(Diagnostic& one) {
        (*this)(one.code, one.message, one.hint, one.locations, one.severity, one.count, one.launches);
    }

    bool reading_ = false;
    bool cut_short_ = false;
    std::string_view rest_;
    std::string written_;
};

}  // namespace ascsim
