    /// <summary>Why a pack was refused.</summary>
    public sealed class PackException : Exception
    {
        /// <summary>"foreign", "newer", "truncated", "altered", "malformed" or "other-game".</summary>
        public string Fault { get; }

        internal PackException(string fault) : base("the pack cannot be loaded: " + fault) => Fault = fault;
    }

    /// <summary>Verifies a pack, and reads the part of MessagePack that it uses.</summary>
    internal sealed class PackDecoder
    {
        private const int Format = 1, HeaderBytes = 44, MaxDepth = 120;
        private static readonly UTF8Encoding Utf8 = new UTF8Encoding(false, true);

        private readonly byte[] bytes;
        private int at = HeaderBytes;

        private PackDecoder(byte[] bytes) => this.bytes = bytes;

        internal static IReadOnlyDictionary<string, object> Decode(byte[] bytes)
        {
            for (int i = 0; i < 4 && i < bytes.Length; i++)
                Require(bytes[i] == "CPAK"[i], "foreign");
            Require(bytes.Length >= 8, "truncated");
            Require(Word(bytes, 4) != 0, "foreign");
            Require(Word(bytes, 4) <= Format, "newer");
            Require(bytes.Length >= HeaderBytes && bytes.Length - HeaderBytes >= Word(bytes, 8), "truncated");
            Require(bytes.Length - HeaderBytes == Word(bytes, 8), "altered");
            using (var hasher = SHA256.Create())
            {
                byte[] hash = hasher.ComputeHash(bytes, HeaderBytes, bytes.Length - HeaderBytes);
                for (int i = 0; i < hash.Length; i++)
                    Require(hash[i] == bytes[12 + i], "altered");
            }
            var decoder = new PackDecoder(bytes);
            object? payload = decoder.Value(1);
            Require(decoder.at == bytes.Length, "malformed");
            return (IReadOnlyDictionary<string, object>?)payload ?? throw new PackException("malformed");
        }

        private static void Require(bool holds, string fault)
        {
            if (!holds)
                throw new PackException(fault);
        }

        private static long Word(byte[] bytes, int at) =>
            bytes[at] + (bytes[at + 1] << 8) + (bytes[at + 2] << 16) + ((long)bytes[at + 3] << 24);

        private object? Value(int depth)
        {
            int tag = (int)Unsigned(1);
            return tag switch
            {
                < 0x80 => (long)tag,
                < 0x90 => Map(tag - 0x80, depth),
                < 0xa0 => List(tag - 0x90, depth),
                < 0xc0 => Text(tag - 0xa0),
                0xc0 => null,
                0xc2 or 0xc3 => tag == 0xc3,
                0xca => (double)BitConverter.ToSingle(BitConverter.GetBytes(unchecked((int)Unsigned(4))), 0),
                0xcb => BitConverter.Int64BitsToDouble(Unsigned(8)),
                >= 0xcc and <= 0xcf => Unsigned(1 << (tag - 0xcc)),
                >= 0xd0 and <= 0xd3 => Signed(1 << (tag - 0xd0)),
                >= 0xd9 and <= 0xdb => Text(Unsigned(1 << (tag - 0xd9))),
                0xdc or 0xdd => List(Unsigned(2 << (tag - 0xdc)), depth),
                0xde or 0xdf => Map(Unsigned(2 << (tag - 0xde)), depth),
                >= 0xe0 => (object)(long)(tag - 0x100),
                _ => throw new PackException("malformed"),
            };
        }

        private Dictionary<string, object> Map(long length, int depth)
        {
            Require(depth <= MaxDepth, "malformed");
            var pairs = new Dictionary<string, object>();
            for (long i = 0; i < length; i++)
            {
                string key = Value(depth + 1) as string ?? throw new PackException("malformed");
                if (Value(depth + 1) is object value)
                    pairs[key] = value;
            }
            return pairs;
        }

        private List<object> List(long length, int depth)
        {
            Require(depth <= MaxDepth, "malformed");
            var items = new List<object>();
            while (items.Count < length)
                items.Add(Value(depth + 1)!);
            return items;
        }

        private string Text(long length)
        {
            Require(length <= bytes.Length - at, "malformed");
            at += (int)length;
            return Utf8.GetString(bytes, at - (int)length, (int)length);
        }

        private long Signed(int size) => Unsigned(size) << (64 - 8 * size) >> (64 - 8 * size);

        private long Unsigned(int size)
        {
            Require(size <= bytes.Length - at, "malformed");
            long number = 0;
            for (int i = 0; i < size; i++)
                number = number << 8 | bytes[at++];
            return number;
        }
    }
