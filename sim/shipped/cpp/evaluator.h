// Follows a test or an example in C++ far enough to learn the arguments of its calls, without its headers or libraries.
// It knows numbers, strings, containers, structs, functions and loops. Whatever else it meets is an unknown value, and
// it goes on. It touches nothing outside its own objects.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sim/shipped/cpp/object.h"
#include "sim/shipped/cpp/tokens.h"

namespace ascsim::cpp {

/// A call of something that the source does not define.
struct Call {
    const std::string& name;
    const Refs& arguments;
    /// Null unless it is a method.
    const Object* receiver;
    int line;
};

/// One of GoogleTest's.
struct Test {
    std::string suite;
    std::string name;
    int line = 0;
    Span body;
    bool takes_parameter = false;
};

class Evaluator {
public:
    /// Reads the file's definitions and sets its global variables. Throws Error.
    Evaluator(const std::filesystem::path& file, std::function<void(const Call&)> listener);

    const std::vector<Test>& tests() const { return tests_; }
    /// What the test's suite is instantiated with.
    Refs parameters_of(const Test& test);
    void run(const Test& test, Ref parameter);
    void run_main();

private:
    struct Type {
        /// Without its namespace.
        std::string name;
        /// A template's arguments.
        Span arguments;
        /// A pointer or a reference.
        bool indirect = false;
    };
    enum class Flow : std::uint8_t { Next, Break, Continue, Return };
    using Scope = std::vector<Member>;

    /// A scope, which also counts towards the limit on nesting.
    class Nested {
    public:
        explicit Nested(Evaluator& owner, Scope scope = {}) : owner_(owner) {
            owner.scopes_.push_back(std::move(scope));
        }
        ~Nested() { owner_.scopes_.pop_back(); }
        Nested(const Nested&) = delete;
        Nested& operator=(const Nested&) = delete;

    private:
        Evaluator& owner_;
    };
    /// Whether the limits on steps or nesting are reached. It counts a step.
    bool exhausted();

    // definitions.cpp
    void read_definitions(Span span, const std::string& owner);
    bool read_struct(Span& span);
    bool read_alias(Span& span);
    bool read_function(Span& span);
    Ref call(const Function& function, const Refs& arguments, const Ref& self = nullptr);
    const Function* function_for(const std::string& name, std::size_t arguments) const;

    // declarations.cpp
    std::optional<Type> read_type(Span& span) const;
    bool take_indirection(Span& span) const;
    bool declare(Span span);
    void declare_one(Span& span, const Type& type);
    Ref initial_value(Span& span, const Type& type);
    Ref construct(const Type& type, const Refs& arguments, bool braces, int line);
    Ref construct_container(const Type& type, const Refs& arguments, bool braces);
    Ref construct_record(const std::string& name, const Refs& arguments);
    Ref convert(const Type& type, const Ref& value);
    Ref find_variable(const std::string& name) const;

    // statements.cpp
    Flow run_block(Span span);
    Flow run_statement(Span& span);
    Span take_statement(Span& span, int depth = 0) const;
    Flow run_if(Span span);
    Flow run_loop(Span condition, Span step, Span body);
    Flow run_for(Span head, Span body);
    Flow run_range_for(Span variable, Span range, Span body);
    Flow run_switch(Span subject, Span body);
    void run_blindly(Span step, Span body);

    // expressions.cpp
    Ref evaluate(Span span);
    Refs evaluate_list(Span span);
    Ref assignment(Span& span);
    Ref binary(Span& span, int lowest);
    Ref unary(Span& span);
    Ref postfix(Span& span);
    Ref primary(Span& span);
    Ref parenthesised(Span& span);
    Ref named(Span& span);
    Ref member(Span& span, const Ref& object);
    Ref call_named(const Type& callee, const Refs& arguments, int line);
    void assign(Object& target, const Ref& value);

    Tokens tokens_;
    std::function<void(const Call&)> listener_;
    std::multimap<std::string, Function> functions_;
    /// The declarations of each struct's fields.
    std::map<std::string, std::vector<Span>> structs_;
    std::map<std::string, Type> aliases_;
    std::vector<Test> tests_;
    /// By suite: the type of its parameter, and the expressions that give the values.
    std::map<std::string, Type> parameter_types_;
    std::multimap<std::string, Span> instantiations_;

    /// The first is global. A function also sees its callers' variables, which gives lambdas their captures.
    std::vector<Scope> scopes_;
    Ref parameter_;
    Ref returned_;
    std::int64_t steps_left_ = 0;
    int expression_depth_ = 0;
    /// Inside a loop whose passes cannot be counted. What is assigned there becomes unknown.
    bool blind_ = false;
};

}  // namespace ascsim::cpp
