// The code through which the simulator, or a program's host code, starts an entry.
#pragma once

#include <clang/Sema/Sema.h>

#include <string>

#include "sim/compiler/build/entry_outline.h"

namespace ascsim {

/// The linker name of an entry's thunk, `void thunk(const void* arguments)`.
std::string thunk_name(const EntryOutline& entry);
/// `function` is the entry's name in the AST, with any template arguments.
std::string thunk_text(const EntryOutline& entry, const std::string& function);

/// The function that ACLRT_LAUNCH_KERNEL calls, and the text of aclrtlaunch_NAME.h, which declares it.
std::string launch_stub_text(const EntryOutline& entry, const std::string& function);
std::string launch_header_text(const EntryOutline& entry);

/// Makes an entry that host code calls pass its arguments to the simulator, instead of running its body.
void make_entry_launch_itself(clang::Sema& sema, clang::FunctionDecl& entry);

}  // namespace ascsim
