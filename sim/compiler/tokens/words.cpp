#include "sim/compiler/tokens/words.h"

#include <algorithm>

#include "sim/base/text.h"

namespace ascsim {

Words::Words(std::vector<Word> words) : words_(std::move(words)), partners_(words_.size(), kNone) {
    constexpr std::string_view kOpening = "([{";
    constexpr std::string_view kClosing = ")]}";
    std::vector<std::size_t> open;
    for (std::size_t at = 0; at < size(); ++at) {
        if (words_[at].text.size() != 1) continue;
        const char mark = words_[at].text[0];
        if (kOpening.find(mark) != std::string_view::npos) {
            open.push_back(at);
        } else if (!open.empty() && kClosing.find(mark) == kOpening.find(words_[open.back()].text[0])) {
            partners_[at] = open.back();
            partners_[open.back()] = at;
            open.pop_back();
        }
    }
}

bool Words::is_name(std::size_t at) const { return is_identifier((*this)[at]); }

bool Words::is_any_of(std::size_t at, std::initializer_list<std::string_view> texts) const {
    return std::ranges::find(texts, (*this)[at]) != texts.end();
}

bool Words::matches(std::size_t at, std::initializer_list<std::string_view> texts) const {
    return std::ranges::all_of(texts, [&](std::string_view text) { return (*this)[at++] == text; });
}

std::size_t Words::block_of(std::size_t at) const {
    for (at = std::min(at, size()); at-- > 0; at = std::min(at, partner(at))) {
        if ((*this)[at] == "{") return at;
    }
    return kNone;
}

std::vector<Word> Words::between(std::size_t begin, std::size_t end) const {
    end = std::min(end, size());
    return {words_.data() + std::min(begin, end), words_.data() + end};
}

void Words::replace(std::size_t begin, std::size_t end, std::vector<Word> with) {
    edits_.push_back({begin, std::min(end, size()), std::move(with)});
}

void Words::apply() {
    if (edits_.empty()) return;
    std::ranges::stable_sort(edits_, {}, [](const Edit& edit) { return std::pair(edit.begin, edit.end); });
    std::vector<Word> edited;
    std::size_t copied = 0;
    for (const Edit& edit : edits_) {
        if (edit.begin < copied) continue;
        edited.insert(edited.end(), words_.data() + copied, words_.data() + edit.begin);
        edited.insert(edited.end(), edit.with.begin(), edit.with.end());
        copied = edit.end;
    }
    edited.insert(edited.end(), words_.data() + copied, words_.data() + size());
    *this = Words(std::move(edited));
}

}  // namespace ascsim
