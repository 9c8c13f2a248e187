// Highlighting only: what a name means is the compiler's business.
import { HighlightStyle, StreamLanguage, type StreamParser, type StringStream, syntaxHighlighting } from '@codemirror/language';
import type { Extension } from '@codemirror/state';
import { tags } from '@lezer/highlight';

type Rules = readonly (readonly [RegExp, string | null])[];

function words(list: string): RegExp {
  return new RegExp(`^(?:${list.trim().split(/\s+/).join('|')})\\b`);
}

function firstMatch(stream: StringStream, rules: Rules): string | null {
  if (stream.eatSpace()) return null;
  for (const [pattern, token] of rules) {
    if (stream.match(pattern)) return token;
  }
  stream.next();
  return null;
}

const number = /^(?:0x[\da-f]+|(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?)[uflh]*/i;
const string = /^"[^"]*"?/;

const shaderRules: Rules = [
  [/^\/\/.*/, 'comment'],
  [/^#\s*\w+/, 'meta'],
  [number, 'number'],
  [string, 'string'],
  [words('true false'), 'number'],
  [
    words(`if else for while do switch case default break continue return discard struct const uniform buffer shared
      attribute varying in out inout layout precision highp mediump lowp flat smooth noperspective centroid patch
      invariant precise coherent volatile restrict readonly writeonly subroutine cbuffer register static groupshared`),
    'keyword',
  ],
  [
    words(`void (?:bool|u?int|float|half|double)(?:[1-4](?:x[1-4])?)? [biud]?vec[2-4] d?mat[2-4](?:x[2-4])? atomic_uint
      [iu]?(?:sampler|image)(?:[123]D|Cube|Buffer)\\w* (?:RW)?(?:Texture[123C]\\w+|\\w*Buffer) Sampler\\w*State`),
    'typeName',
  ],
  [/^(?:gl_|SV_)\w+/, 'atom'],
  [/^\w+(?=\s*\()/, 'variableName.function'],
  [/^\w+/, null],
];

const shader: StreamParser<{ inComment: boolean; depth: number }> = {
  startState: () => ({ inComment: false, depth: 0 }),
  token(stream, state) {
    if (state.inComment || stream.match('/*')) {
      state.inComment = !stream.match(/^.*?\*\//);
      if (state.inComment) stream.skipToEnd();
      return 'comment';
    }
    if (stream.peek() === '{') state.depth++;
    if (stream.peek() === '}') state.depth = Math.max(state.depth - 1, 0);
    return firstMatch(stream, shaderRules);
  },
  indent: (state, textAfter, context) => Math.max(state.depth - Number(textAfter.startsWith('}')), 0) * context.unit,
  languageData: { commentTokens: { line: '//', block: { open: '/*', close: '*/' } }, indentOnInput: /^\s*\}$/ },
};

const llvmRules: Rules = [
  [/^;.*/, 'comment'],
  [/^@(?:"[^"]*"|[\w.$-]+)/, 'variableName.function'],
  [/^%(?:"[^"]*"|[\w.$-]+)/, null],
  [/^[!#][\w.]*/, 'meta'],
  [/^[\w.$-]+:/, 'atom'],
  [words('void i\\d+ half float double label metadata x'), 'typeName'],
  [words('true false undef poison null zeroinitializer'), 'number'],
  [number, 'number'],
  [string, 'string'],
  [/^\w+/, 'keyword'],
];

const spirvRules: Rules = [
  [/^;.*/, 'comment'],
  [/^%\w+/, null],
  [/^OpType\w+/, 'typeName'],
  [/^Op(?:Label|Function|FunctionEnd)\b/, 'atom'],
  [/^Op\w+/, 'keyword'],
  [/^[123]D\b|^[A-Z]\w*/, 'variableName.function'],
  [number, 'number'],
  [string, 'string'],
];

function lineLanguage(rules: Rules): Extension {
  return StreamLanguage.define({
    token: (stream) => firstMatch(stream, rules),
    languageData: { commentTokens: { line: ';' } },
  });
}

const shaderLanguage = StreamLanguage.define(shader);
const llvm = lineLanguage(llvmRules);
const languages: Record<string, Extension> = { glsl: shaderLanguage, hlsl: shaderLanguage, ir: llvm, spirv: lineLanguage(spirvRules) };

const colours = syntaxHighlighting(
  HighlightStyle.define([
    { tag: tags.comment, class: 'token-comment' },
    { tag: tags.keyword, class: 'token-keyword' },
    { tag: tags.typeName, class: 'token-type' },
    { tag: tags.number, class: 'token-number' },
    { tag: tags.string, class: 'token-string' },
    { tag: tags.meta, class: 'token-meta' },
    { tag: tags.atom, class: 'token-special' },
    { tag: tags.function(tags.variableName), class: 'token-function' },
  ]),
);

/** Highlights "glsl", "hlsl", "ir" or "spirv"; any other name is plain text. */
export function highlighting(language: string): Extension {
  return [languages[language] ?? [], colours];
}
