// The line of the user's at which an error is reported.
#pragma once

#include <clang/Sema/Sema.h>

#include <optional>

#include "sim/base/diagnostic.h"
#include "sim/compiler/frontend/errors/error_record.h"

namespace ascsim {

/// Its own line, or else the nearest that led there: a use of a template, a note, a macro or an #include.
std::optional<Location> users_line_of(const ErrorRecord& error, const clang::SourceManager& sources);

/// For an error that no line of the user's led to: the first entry, or else the first source as a whole.
std::optional<Location> users_source(const clang::SourceManager& sources, const clang::Sema* sema);

/// If the error is in text that the user cannot open, such as a define or generated code, a sentence that quotes it.
std::string quote_hidden_line(const ErrorRecord& error, const clang::SourceManager& sources);

}  // namespace ascsim
