// A source is parsed again when one parse shows what the next must know: that it has no device code, that it has a
// tiling struct of its own, that it needs a function whose body was skipped, that an array has a variable length, or
// that a template names a member which it lacks.
#include "sim/compiler/frontend/unit.h"

#include <clang/Basic/DiagnosticSema.h>

#include <algorithm>
#include <set>

#include "sim/compiler/frontend/errors/late_members.h"
#include "sim/compiler/frontend/errors/zeroed_arrays.h"
#include "sim/compiler/frontend/facts/entries.h"
#include "sim/compiler/frontend/facts/entry_facts.h"
#include "sim/compiler/frontend/facts/thread_code.h"
#include "sim/compiler/frontend/launch_code.h"
#include "sim/compiler/frontend/narrowed_arguments.h"
#include "sim/compiler/frontend/parsed_source.h"
#include "sim/compiler/frontend/places.h"
#include "sim/compiler/frontend/qualifiers.h"
#include "sim/compiler/frontend/tiling_struct.h"
#include "sim/compiler/frontend/ub_addresses.h"
#include "sim/compiler/tokens/dialect_words.h"

namespace ascsim {

void archive_members(Archive& archive, EntryFacts& one) {
    archive(one.outline, one.work.cube, one.work.vector, one.work.served_matmul, one.work.cube_only, one.work.calls);
}
void archive_members(Archive& archive, Unit& one) {
    archive(one.object, one.entries, one.dependencies, one.error, one.parsed, one.lacks_launch_header, one.specific,
            one.differs_by_core, one.may_hide_entries, one.host_only);
}

namespace {

bool is_used(const clang::FunctionDecl& function) {
    const clang::FunctionTemplateDecl* generic = function.getDescribedFunctionTemplate();
    if (generic == nullptr) return function.isUsed();
    return llvm::any_of(generic->specializations(), [](const clang::FunctionDecl* one) { return one->isUsed(); });
}

class UnitCompiler {
public:
    UnitCompiler(const BuildRequest& request, CoreKind kind, std::filesystem::path source)
        : request_(request), kind_(kind), source_(std::move(source)), tiling_(request.tiling) {
        if (request.device || request.target == BuildTarget::HostLibrary) api_ = precompiled_api(request, kind);
    }

    Unit compile(const std::function<void(bool)>& before_parsing) {
        preprocess();
        if (api_ && is_program() && !parse_->tokens().has_device_code()) {
            api_.reset();
            preprocess();
        }
        unit_.error = parse_->error();
        unit_.lacks_launch_header = unit_.error && parse_->files().lacks_launch_header();
        if (!unit_.error) {
            note_core_kinds();
            before_parsing(unit_.differs_by_core);
            try {
                while (!parse()) preprocess();
                generate();
            } catch (const Error& error) {
                unit_.error = error.diagnostic;
            }
        }
        if (api_) unit_.dependencies = api_->dependencies;
        std::ranges::move(parse_->files().dependencies(), std::back_inserter(unit_.dependencies));
        return std::move(unit_);
    }

private:
    bool is_program() const { return request_.target == BuildTarget::Program; }
    bool is_wanted(const clang::FunctionDecl& entry) const {
        return !unit_.specific || request_.entry.empty() || outline_of(entry).is_called(request_.entry);
    }

    /// Freeing the earlier parse would only take time.
    void preprocess() {
        parse_ = new ParsedSource(request_, kind_, source_, api_ ? &*api_ : nullptr,
                                  [this](const clang::FunctionDecl& function) { return skips(function); });
    }

    void note_core_kinds() {
        unit_.may_hide_entries = std::ranges::any_of(parse_->files().users_texts(), [](const auto& file) {
            return llvm::StringRef(file.second).contains("_CUBE__") || llvm::StringRef(file.second).contains("_VEC__");
        });
        const Words words = parse_->tokens().words();
        unit_.host_only = !api_ && !unit_.may_hide_entries;
        unit_.differs_by_core =
            unit_.may_hide_entries || std::ranges::count(words.all(), "g_coreType", &Word::text) != 0;
    }

    /// Without main() and its helpers, a program's source can serve a run file: they may need more than is linked.
    /// Other entries may need other tiling fields.
    bool skips(const clang::FunctionDecl& function) {
        if (!request_.device || is_program() || needed_.contains(function.getQualifiedNameAsString()) ||
            !is_users(function.getASTContext().getSourceManager(), function.getLocation())) {
            return false;
        }
        const bool is_host = !is_device_function(function) && !function.isTemplated() &&
                             function.getLexicalDeclContext()->getRedeclContext()->isFileContext() &&
                             !function.isCXXClassMember();
        if (!is_host && (!is_entry(function) || is_wanted(function))) return false;
        skipped_.push_back(&function);
        return true;
    }

    /// Returns false if it must be done again.
    bool parse() {
        TokenStream& tokens = parse_->tokens();
        const std::string arguments = tokens.expand(request_.template_arguments);
        Words words = tokens.words();
        zeroed_arrays_.translate(words);
        late_members_.translate(words);
        std::string preamble;
        if (request_.device) {
            preamble = tiling_.translate(words, tokens);
            const bool has_threads = request_.device->macros[0].contains("ASCSIM_VECTOR_FUNCTIONS");
            if (const std::optional<std::size_t> open = translate_dialect(words, has_threads)) {
                throw Error(Code::CompileError, "this <<< has no >>> followed by the kernel's arguments",
                            {location_of(parse_->sema().getSourceManager(), tokens.place_of(*open))});
            }
        }
        unit_.specific = !arguments.empty() || tiling_.is_generated();
        skipped_.clear();
        tokens.enter(words, preamble);
        parse_->parse();
        tokens.enter(starting_code(arguments));
        parse_->parse();
        parse_->finish();

        // A kernel's source is for the device compiler alone, which is a Clang.
        if ((is_program() || !request_.device) &&
            zeroed_arrays_.add(parse_->errors().places_of(clang::diag::err_variable_object_no_init), tokens)) {
            return false;
        }
        std::vector<clang::SourceLocation> missing = parse_->errors().places_of(clang::diag::err_no_member);
        llvm::append_range(missing, parse_->errors().places_of(clang::diag::err_no_member_suggest));
        if (late_members_.add(missing, tokens)) return false;
        const std::size_t needed = needed_.size();
        for (const clang::FunctionDecl* function : skipped_) {
            if (is_used(*function)) needed_.insert(function->getQualifiedNameAsString());
        }
        return needed_.size() == needed && !tiling_.find_own_structs(parse_->declarations());
    }

    /// Overloads have no one address to take, so only <<<>>> can start them. Template arguments rule out a plain one.
    std::string starting_code(const std::string& arguments) const {
        const std::vector<clang::FunctionDecl*> entries = entries_among(parse_->declarations());
        std::string text;
        for (const clang::FunctionDecl* function : entries) {
            const auto is_namesake = [&](const clang::FunctionDecl* other) {
                return other != function && (arguments.empty() || other->isTemplated()) &&
                       other->getQualifiedNameAsString() == function->getQualifiedNameAsString();
            };
            if (function->isInvalidDecl() || std::ranges::any_of(entries, is_namesake)) continue;
            const EntryOutline entry = outline_of(*function);
            const std::string name = function->getNameAsString();
            if (is_program()) {
                if (entry.scope.empty() && !function->isTemplated()) text += launch_stub_text(entry, name);
            } else if (is_wanted(*function) && (!function->isTemplated() || !arguments.empty())) {
                text += thunk_text(entry, name + arguments);
            }
        }
        return text;
    }

    void generate() {
        unit_.parsed = true;
        unit_.error = parse_->error();
        if (request_.device) unit_.entries = read_entry_facts(*parse_, request_, tiling_, unit_.error.has_value());
        if (unit_.error || request_.target == BuildTarget::Survey) return;
        std::vector<clang::FunctionDecl*> entries;
        for (clang::FunctionDecl* entry : entries_among(parse_->declarations()))
            llvm::append_range(entries, instances_of(*entry));
        for (clang::FunctionDecl* entry : entries) mark_pure_simt(*entry);
        mark_narrowed_arguments(parse_->sema(), entries);
        rebase_ub_addresses(parse_->sema(), entries);
        if (is_program()) {
            for (clang::FunctionDecl* entry : entries) make_entry_launch_itself(parse_->sema(), *entry);
            parse_->sema().PerformPendingInstantiations();
        }
        unit_.object = parse_->compile(request_.options, is_program());
        unit_.error = parse_->error();
    }

    const BuildRequest& request_;
    CoreKind kind_;
    std::filesystem::path source_;
    std::optional<CacheView> api_;
    TilingStructs tiling_;
    ParsedSource* parse_ = nullptr;
    std::vector<const clang::FunctionDecl*> skipped_;
    std::set<std::string> needed_;
    ZeroedArrays zeroed_arrays_;
    LateMembers late_members_;
    Unit unit_;
};

CacheKey unit_key(BuildRequest request, CoreKind kind, const std::filesystem::path& source) {
    request.options.sources = {source};
    request.keeps_objects = false;
    return {CacheKind::Object, archived(std::move(request)) + std::to_string(index_of(kind))};
}

}  // namespace

Unit compile_unit(const BuildRequest& request, CoreKind kind, const std::filesystem::path& source,
                  const std::function<void(bool)>& before_parsing) {
    // A kernel has one source, so the cache of whole libraries does for it.
    const bool cached = request.target == BuildTarget::Program || request.target == BuildTarget::HostLibrary;
    const CacheKey key = unit_key(request, kind, source);
    if (std::optional<CacheEntry> found = cached ? find_in_cache(key) : std::nullopt) {
        Unit unit = unarchived<Unit>(found->contents);
        unit.dependencies = std::move(found->dependencies);
        return unit;
    }
    Unit unit;
    try {
        unit = UnitCompiler(request, kind, source).compile(before_parsing);
    } catch (const Error& error) {
        unit.error = error.diagnostic;
    }
    if (unit.error && unit.error->locations.empty() && source.is_absolute()) unit.error->locations.push_back({source});
    if (cached && !unit.error) {
        std::vector<Dependency> dependencies = std::exchange(unit.dependencies, {});
        store_in_cache(key, {dependencies, archived(unit)});
        unit.dependencies = std::move(dependencies);
    }
    return unit;
}

}  // namespace ascsim
