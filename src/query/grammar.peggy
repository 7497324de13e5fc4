// The query language. Chains of operators are repetitions, not recursions, so only brackets can nest the parser.
{
  let depth = 0;

  function node(kind, fields) {
    const { start, end } = range();
    return { kind, ...fields, source: input, start, end };
  }

  function operator(name, ...args) {
    return node('operator', { name, args });
  }

  function negated(isNegated, condition) {
    return isNegated ? operator('not', condition) : condition;
  }

  function signed(signs, operand) {
    if (signs.filter((sign) => sign === '-').length % 2 === 0) return operand;
    if (operand.kind === 'number' && operand.text[0] !== '-') return node('number', { text: `-${operand.text}` });
    return operator('-', node('number', { text: '0' }), operand);
  }

  function chain(first, rest) {
    return rest.reduce((left, [name, right]) => ({ ...operator(name, left, right), end: right.end }), first);
  }
}

Items = _ items:Item|1.., _ "," _| (_ ",")? _ { return items; }

OneItem = _ @Item _

Whole = _ @Or _

Item = ast:Or alias:(_ "as"i End _ @Alias)? { return { ast, alias: alias ?? undefined }; }

Alias "a name" = Backticked / String / $NamePart+

Or = args:And|1.., _ OrWord _| { return args.length === 1 ? args[0] : operator('or', ...args); }

And = args:Not|1.., _ AndWord _| { return args.length === 1 ? args[0] : operator('and', ...args); }

Not = nots:(NotWord _)* condition:Comparison { return negated(nots.length % 2 === 1, condition); }

Comparison = left:Sum test:(_ @Test)? {
  return test ? negated(test.isNegated, operator(test.name, left, ...test.args)) : left;
}

Test
  = name:Comparator _ right:Sum { return { name, args: [right] }; }
  / bang:Matcher _ pattern:Sum { return { name: '~', args: [pattern], isNegated: bang }; }
  / IsWord _ not:(NotWord _)? MissingWord { return { name: 'is missing', args: [], isNegated: not }; }
  / not:InWord _ Open _ args:Or|1.., _ "," _| _ Close { return { name: 'in', args, isNegated: not }; }
  / not:BetweenWord _ low:Sum _ "and"i End _ high:Sum { return { name: 'between', args: [low, high], isNegated: not }; }

Sum = first:Product rest:(_ @Plus _ @Product)* { return chain(first, rest); }

Product = first:Signed rest:(_ @Times _ @Signed)* { return chain(first, rest); }

// A power binds from the right, and more tightly than the sign before it.
Signed = factors:((@Sign _)* Operand)|1.., _ Caret _| {
  const last = signed(...factors.pop());
  return factors.reduceRight((exponent, [signs, base]) => signed(signs, operator('^', base, exponent)), last);
}

Operand
  = Open _ inner:Or _ Close { return { ...inner, ...range(), source: input }; }
  / text:BareDate { return node('string', { text }); }
  / text:Number { return node('number', { text }); }
  / text:String { return node('string', { text }); }
  / Call
  / name:Backticked { return node('name', { name, isQuoted: true }); }
  / name:Path { return node('name', { name, isQuoted: false }); }

Call = name:(Percentile / Word) _ Arguments _ isDistinct:Distinct? args:(Star / Or|.., _ "," _|) where:(_ WhereWord _ @Or)? _ Close {
  return node('call', { name, args, where: where ?? undefined, isDistinct: isDistinct !== null });
}

Percentile "a value" = $("p"i [0-9]+ "." [0-9]+)

Open "a value" = "(" { if (++depth > options.maxDepth) error(options.tooDeep); }

Arguments "an operator" = Open

Close '")"' = ")" { depth--; }

Distinct "a value" = "distinct"i ([ \t]* &"(" / [ \t]+ ![),])

Star "a value" = "*" { return []; }

Sign "a value" = [+-]

Plus "an operator" = [+-]

Times "an operator" = [*/%]

Caret "an operator" = "^" / "**"

Comparator "an operator" = ("==" / "=" !"~") { return '='; } / ("!=" / "<>") { return '!='; } / $([<>] "="?)

Matcher "an operator" = ("!" / "not"i _) "~" { return true; } / "="? "~" { return false; }

OrWord "an operator" = "or"i End / "||"

AndWord "an operator" = "and"i End / "&&"

NotWord "a value" = "not"i End / "!"

IsWord "an operator" = "is"i End

InWord "an operator" = @("not"i End _)? "in"i End

BetweenWord "an operator" = @("not"i End _)? "between"i End

MissingWord '"missing"' = ("missing"i / "null"i) End

WhereWord '"where"' = "where"i End

// Unquoted, this would be a subtraction that nobody means.
BareDate "a value" = @$([0-9]|4| "-" [01] [0-9] "-" [0-3] [0-9]) End

Number "a value" = @$(([0-9]+ ("." [0-9]*)? / "." [0-9]+) ("e"i [+-]? [0-9]+)?) End

String "a value"
  = "'" text:$([^'] / "''")* ("'" / Unclosed) { return text.replaceAll("''", "'"); }
  / '"' text:$([^"] / '""')* ('"' / Unclosed) { return text.replaceAll('""', '"'); }

Backticked "a value" = "`" text:$([^`] / "``")* ("`" / Unclosed) { return text.replaceAll('``', '`'); }

Unclosed = "" { error('a quote never closes'); }

Path "a value" = $(Word ("." NamePart+ / "[" [0-9]* "]")*)

Word "a value" = !Keyword @$([a-zA-Z_@$\u00a1-\uffff] NamePart*)

Keyword = ("and"i / "or"i / "not"i / "where"i) End

NamePart = [a-zA-Z0-9_@$\u00a1-\uffff]

End = !NamePart

_ "space" = [ \t\r\n\u00a0]*
