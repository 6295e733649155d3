// JSON values for the whole program. jansson does the work and stays out of this header.
#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

struct json_t;

namespace ccminer::json {

/// what() is the cause alone. It never quotes the text, which may hold a password.
struct ParseError : std::runtime_error {
    ParseError(const std::string& cause, int line_number) : std::runtime_error(cause), line(line_number) {}
    int line;  ///< counted from 1
};

struct ParseOptions {
    int max_depth = 32;  ///< of nested arrays and objects
    bool refuse_duplicate_keys = false;
};

struct Member;

/// A counted reference: copies share one array or object, and must all stay on one thread. Reading never
/// throws: what is missing reads as null, so `reply["error"]["code"].as_integer()` is safe on any reply.
class Value {
public:
    Value() = default;  ///< null
    Value(std::nullptr_t) {}
    Value(bool flag);
    /// An infinity or NaN becomes null.
    Value(double number);
    /// Bytes that are not UTF-8 become U+FFFD.
    Value(std::string_view text);
    Value(const std::string& text) : Value(std::string_view(text)) {}
    Value(const char* text) : Value(std::string_view(text)) {}
    /// From 2^63 up the number is kept as a double.
    template <std::integral Integer>
    Value(Integer number)
        : Value(number > 0 && static_cast<std::uint64_t>(number) > INT64_MAX
                    ? Value(static_cast<double>(number))
                    : from_integer(static_cast<std::int64_t>(number))) {}
    template <class T>
    Value(const std::optional<T>& maybe) : Value(maybe ? Value(*maybe) : Value()) {}

    Value(const Value& other) noexcept;
    Value(Value&& other) noexcept : handle_(std::exchange(other.handle_, nullptr)) {}
    Value& operator=(Value other) noexcept;
    ~Value();

    [[nodiscard]] bool is_null() const;
    [[nodiscard]] bool is_array() const;
    [[nodiscard]] bool is_object() const;

    [[nodiscard]] std::optional<bool> as_bool() const;
    /// Also takes a whole number written as 4.0.
    [[nodiscard]] std::optional<std::int64_t> as_integer() const;
    [[nodiscard]] std::optional<double> as_number() const;
    /// The view lives as long as this value or the one that holds it.
    [[nodiscard]] std::optional<std::string_view> as_string() const;

    /// The number of items or members; 0 for anything else.
    [[nodiscard]] std::size_t size() const;
    [[nodiscard]] bool contains(std::string_view key) const;
    [[nodiscard]] Value operator[](std::string_view key) const;
    [[nodiscard]] Value operator[](std::size_t index) const;
    /// Empty unless this is an array.
    [[nodiscard]] std::vector<Value> items() const;
    /// In the order they were written or set. Empty unless this is an object.
    [[nodiscard]] std::vector<Member> members() const;

    /// Both throw std::logic_error on a value of another type.
    Value& set(std::string_view key, const Value& value);
    Value& push(const Value& value);

    /// One line, or with `indent` spaces for each level. Doubles keep 15 digits.
    [[nodiscard]] std::string dump(int indent = 0) const;

    /// Same type and content: 1 is not "1".
    bool operator==(const Value& other) const;

private:
    friend Value array(std::initializer_list<Value> items);
    friend Value object(std::initializer_list<Member> members);
    friend Value parse(std::string_view text, const ParseOptions& options);

    static Value adopt(json_t* handle);
    static Value share(json_t* handle);
    static Value from_integer(std::int64_t number);
    [[nodiscard]] json_t* handle() const;

    json_t* handle_ = nullptr;
};

struct Member {
    std::string key;
    Value value;
};

/// `array({1, "two"})`
[[nodiscard]] Value array(std::initializer_list<Value> items = {});
/// `object({{"id", 1}, {"params", array()}})`
[[nodiscard]] Value object(std::initializer_list<Member> members = {});

/// Reads one value of any type. Throws ParseError.
[[nodiscard]] Value parse(std::string_view text, const ParseOptions& options = {});

/// Makes parse() throw OutOfMemory when memory runs out. It wraps jansson's allocator for the whole process,
/// so it is for a program to call before its threads start, and not for a library.
void guard_allocations();

}  // namespace ccminer::json
