#include "loaders/roidb/Pickle.h"

#include "loaders/common/Tokens.h"

#include <QHash>
#include <QtEndian>

#include <charconv>
#include <unordered_map>

namespace proofsheet::pickle {
namespace {

enum Global : quint8 { Reconstruct, NdArray, DataType, Scalar, FromBuffer, Encode, Bytes };

/// Unwinds the machine; Document::parse turns it into an Error.
struct Refusal {
    QString message;
};

/// The escapes of Python 2's repr, or with `isUnicode` those of raw-unicode-escape over Latin-1.
std::string unescaped(std::string_view line, bool isUnicode)
{
    QString text;
    for (size_t at = 0; at < line.size(); ++at) {
        char32_t letter = uchar(line[at]);
        const char next = letter == '\\' && at + 1 < line.size() ? line[at + 1] : '\0';
        const size_t digits = isUnicode ? (next == 'u' ? 4 : next == 'U' ? 8 : 0) : (next == 'x' ? 2 : 0);
        if (digits > 0) {
            const std::string_view hex = line.substr(at + 2, digits);
            quint32 code = 0;
            std::from_chars(hex.begin(), hex.end(), code, 16);
            letter = code;
            at += 1 + digits;
        } else if (next != '\0' && !isUnicode) {
            letter = next == 'n' ? '\n' : next == 'r' ? '\r' : next == 't' ? '\t' : uchar(next);
            ++at;
        }
        text += QStringView(QChar::fromUcs4(letter));
    }
    return (isUnicode ? text.toUtf8() : text.toLatin1()).toStdString();
}

class Machine {
public:
    explicit Machine(std::string_view bytes) : m_bytes(bytes) {}

    Document run()
    {
        for (char opcode = 0; (opcode = take(1)[0]) != '.';) {
            if (!pushConstant(opcode) && !buildContainer(opcode) && !useMemo(opcode))
                control(opcode);
        }
        m_document.root = pop();
        return std::move(m_document);
    }

    size_t offset() const { return m_at; }

private:
    [[noreturn]] static void refuse(QString message) { throw Refusal{std::move(message)}; }

    std::string_view take(quint64 count)
    {
        if (count > m_bytes.size() - m_at)
            refuse(u"the pickle ends too early; the file is probably cut off"_s);
        return m_bytes.substr(std::exchange(m_at, m_at + count), count);
    }

    template <class T>
    T take()
    {
        return qFromLittleEndian<T>(take(sizeof(T)).data());
    }

    std::string_view takeLine()
    {
        const std::string_view line = take(std::min(m_bytes.find('\n', m_at), m_bytes.size()) - m_at);
        take(1);
        return line.ends_with('\r') ? line.substr(0, line.size() - 1) : line;
    }

    double takeNumberLine()
    {
        const std::string_view line = takeLine();
        const std::optional<double> number = parseNumber(line.substr(0, line.find('L')));
        if (!number)
            refuse(u"the pickle is damaged: a number was expected"_s);
        return *number;
    }

    double takeLong(quint32 length)
    {
        const std::string_view bytes = take(length);
        const double sign = !bytes.empty() && qint8(bytes.back()) < 0 ? -1 : 0;
        return std::accumulate(bytes.rbegin(), bytes.rend(), sign,
                               [](double number, char byte) { return number * 256 + uchar(byte); });
    }

    Value& top()
    {
        if (m_stack.size() <= (m_marks.empty() ? 0 : m_marks.back()))
            refuse(u"the pickle is damaged: its stack is empty"_s);
        return m_stack.back();
    }

    Value pop()
    {
        const Value value = top();
        m_stack.pop_back();
        return value;
    }

    std::vector<Value> pop(size_t count)
    {
        std::vector<Value> values(count);
        std::generate(values.rbegin(), values.rend(), [this] { return pop(); });
        return values;
    }

    std::vector<Value> popToMark()
    {
        if (m_marks.empty())
            refuse(u"the pickle is damaged: a mark is missing"_s);
        std::vector<Value> values = pop(m_stack.size() - m_marks.back());
        m_marks.pop_back();
        return values;
    }

    void pushNumber(double number) { m_stack.push_back({Value::Number, 0, number}); }

    void pushText(std::string_view text)
    {
        // Re-encoding one long text over and over is the only way to use more memory than the file's size
        // allows.
        m_textBytes += text.size();
        if (m_textBytes > 4 * m_bytes.size())
            refuse(u"the pickle repeats its data more than any dataset does"_s);
        m_document.texts.emplace_back(text);
        m_stack.push_back({Value::Text, quint32(m_document.texts.size() - 1)});
    }

    void pushContainer(Value::Kind kind, std::vector<Value> items)
    {
        m_document.containers.push_back(std::move(items));
        m_stack.push_back({kind, quint32(m_document.containers.size() - 1)});
    }

    void extend(Value::Kind kind, const std::vector<Value>& items)
    {
        if (top().kind != kind)
            refuse(u"the pickle is damaged: it adds to something that is no list or dict"_s);
        std::ranges::copy(items, std::back_inserter(m_document.containers[top().place]));
    }

    bool pushConstant(char opcode)
    {
        switch (opcode) {
        case 'N': m_stack.emplace_back(); break;
        case '\x88': pushNumber(1); break;
        case '\x89': pushNumber(0); break;
        case 'K': pushNumber(take<quint8>()); break;
        case 'M': pushNumber(take<quint16>()); break;
        case 'J': pushNumber(take<qint32>()); break;
        case '\x8a': pushNumber(takeLong(take<quint8>())); break;
        case '\x8b': pushNumber(takeLong(take<quint32>())); break;
        case 'I':
        case 'L':
        case 'F': pushNumber(takeNumberLine()); break;
        case 'G': pushNumber(qFromBigEndian<double>(take(8).data())); break;
        case '\x8c':
        case 'C':
        case 'U': pushText(take(take<quint8>())); break;
        case 'X':
        case 'B':
        case 'T': pushText(take(take<quint32>())); break;
        case '\x8d':
        case '\x8e':
        case '\x96': pushText(take(take<quint64>())); break;
        case 'V': pushText(unescaped(takeLine(), true)); break;
        case 'S': {
            const std::string_view quoted = takeLine();
            pushText(quoted.size() < 2 ? std::string()
                                       : unescaped(quoted.substr(1, quoted.size() - 2), false));
            break;
        }
        default: return false;
        }
        return true;
    }

    bool buildContainer(char opcode)
    {
        switch (opcode) {
        case ')':
        case ']': pushContainer(Value::List, {}); break;
        case '}': pushContainer(Value::Dict, {}); break;
        case '\x85':
        case '\x86':
        case '\x87': pushContainer(Value::List, pop(uchar(opcode) - 0x84)); break;
        case 't':
        case 'l': pushContainer(Value::List, popToMark()); break;
        case 'd': pushContainer(Value::Dict, popToMark()); break;
        case 'a': extend(Value::List, pop(1)); break;
        case 'e': extend(Value::List, popToMark()); break;
        case 's': extend(Value::Dict, pop(2)); break;
        case 'u': extend(Value::Dict, popToMark()); break;
        default: return false;
        }
        return true;
    }

    bool useMemo(char opcode)
    {
        const auto recall = [this](double key) {
            const auto found = m_memo.find(key);
            if (found == m_memo.end())
                refuse(u"the pickle is damaged: it refers to something that it never stored"_s);
            m_stack.push_back(found->second);
        };
        switch (opcode) {
        case 'p': m_memo.insert_or_assign(takeNumberLine(), top()); break;
        case 'q': m_memo.insert_or_assign(take<quint8>(), top()); break;
        case 'r': m_memo.insert_or_assign(take<quint32>(), top()); break;
        case '\x94': m_memo.insert_or_assign(double(m_memo.size()), top()); break;
        case 'g': recall(takeNumberLine()); break;
        case 'h': recall(take<quint8>()); break;
        case 'j': recall(take<quint32>()); break;
        default: return false;
        }
        return true;
    }

    void control(char opcode)
    {
        switch (opcode) {
        case '\x80':
            if (take<quint8>() > 5)
                refuse(u"the pickle's protocol is later than 5"_s);
            break;
        case '\x95': take(8); break;
        case '(':
            if (m_marks.size() == deepestNesting)
                refuse(phrase("the pickle is nested more than %1 deep", deepestNesting));
            m_marks.push_back(m_stack.size());
            break;
        case '0': pop(); break;
        case '1': popToMark(); break;
        case '2': m_stack.push_back(top()); break;
        case 'c':
        case 'i': {
            const std::string_view module = takeLine();
            pushGlobal(module, takeLine());
            break;
        }
        case '\x93': {
            const std::vector<Value> names = pop(2);
            pushGlobal(m_document.text(names[0]), m_document.text(names[1]));
            break;
        }
        case 'R': reduce(pop(2)); break;
        case 'b': build(pop()); break;
        default:
            refuse(phrase("this is not a pickle of plain data (opcode 0x%1)",
                          QString::number(uchar(opcode), 16)));
        }
    }

    void pushGlobal(std::string_view module, std::string_view name)
    {
        static const QHash<QString, Global> known{{u"numpy.core.multiarray._reconstruct"_s, Reconstruct},
                                                  {u"numpy.ndarray"_s, NdArray},
                                                  {u"numpy.dtype"_s, DataType},
                                                  {u"numpy.core.multiarray.scalar"_s, Scalar},
                                                  {u"numpy.core.numeric._frombuffer"_s, FromBuffer},
                                                  {u"_codecs.encode"_s, Encode},
                                                  {u"__builtin__.bytes"_s, Bytes},
                                                  {u"builtins.bytes"_s, Bytes},
                                                  {u"__builtin__.bytearray"_s, Bytes},
                                                  {u"builtins.bytearray"_s, Bytes}};
        const QString fullName = phrase("%1.%2", module.substr(0, 100), name.substr(0, 100));
        const auto found = known.find(QString(fullName).replace("numpy._core."_L1, "numpy.core."_L1));
        if (found == known.end())
            refuse(phrase("the pickle asks for %1, which is refused: only plain data and NumPy arrays are "
                          "read, and nothing is run",
                          fullName));
        m_stack.push_back({Value::Global, *found});
    }

    void reduce(const std::vector<Value>& call)
    {
        if (call[0].kind != Value::Global)
            refuse(u"the pickle is damaged: it calls something that is not a function"_s);
        const std::span<const Value> given = m_document.items(call[1]);
        std::array<Value, 4> arguments;
        std::copy_n(given.begin(), std::min(given.size(), arguments.size()), arguments.begin());
        switch (Global(call[0].place)) {
        case Reconstruct:
        case NdArray: pushContainer(Value::Array, std::vector<Value>(Document::ArrayParts)); break;
        case DataType: pushContainer(Value::DataType, {arguments[0], {}}); break;
        case Scalar: {
            pushContainer(Value::Array, {{}, arguments[0], {}, arguments[1]});
            if (const auto numbers = m_document.numbers(top()))
                top() = {Value::Number, 0, numbers->front()};
            break;
        }
        case FromBuffer:
            pushContainer(Value::Array, {arguments[2],
                                         arguments[1],
                                         {Value::Number, 0, double(m_document.text(arguments[3]) == "F")},
                                         arguments[0]});
            break;
        case Encode: pushText(toText(m_document.text(arguments[0])).toLatin1().toStdString()); break;
        case Bytes:
            pushText(m_document.text(arguments[1]).empty()
                         ? std::string(m_document.text(arguments[0]))
                         : toText(m_document.text(arguments[0])).toLatin1().toStdString());
            break;
        }
    }

    void build(Value stateValue)
    {
        const std::span<const Value> state = m_document.items(stateValue);
        if (top().kind == Value::Array && state.size() >= Document::ArrayParts)
            std::ranges::copy(state.last(Document::ArrayParts), m_document.containers[top().place].begin());
        else if (top().kind == Value::DataType && state.size() >= 2)
            m_document.containers[top().place][1] = state[1];
        else
            refuse(u"the pickle builds an object that is not a NumPy array"_s);
    }

    std::string_view m_bytes;
    size_t m_at = 0;
    size_t m_textBytes = 0;
    Document m_document;
    std::vector<Value> m_stack;
    std::vector<size_t> m_marks;
    std::unordered_map<double, Value> m_memo;
};

} // namespace

Result<Document> Document::parse(std::string_view bytes)
{
    Machine machine(bytes);
    try {
        return machine.run();
    } catch (const Refusal& refusal) {
        return fail(phrase("byte %1: %2", QString::number(machine.offset()), refusal.message));
    }
}

} // namespace proofsheet::pickle
