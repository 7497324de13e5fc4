// Words that often head a column of text and are seldom a value in one. In a table of text alone, they may be all that
// tells `Name,City` from `Ann,Oslo`.

const HEADINGS = new Set(
  `name names id key code type kind category class group label title description text comment comments note notes status
  value item product sku brand model author username email phone address street city town country region state province
  county district location place site department dept team role company organization organisation employee gender sex
  surname firstname lastname nickname date time timestamp year month day url link path file filename host hostname ip
  method action event level message source target tag tags topic subject genre language color colour species gene sample
  question answer response term word definition currency owner
  nom prénom ville pays libellé nombre apellido ciudad país tipo nome cidade città naam stad vorname nachname stadt ort
  kategorie bezeichnung имя название город 姓名 名称 名前 城市 类型 이름`.split(/\s+/),
);
/** After another word, most of the others make a value: `Kansas City`, `Orange County`. */
const LAST_WORDS =
  /\s(?:name|id|code|type|number|date|address|status|category|description|notes?|comments?|title|text|key|label)$/;

export function isHeadingWord(cell: string): boolean {
  const spaced = cell.replace(/(?<=[a-z])(?=[A-Z])/g, '_').toLowerCase();
  return HEADINGS.has(spaced.slice(spaced.lastIndexOf('_') + 1)) || LAST_WORDS.test(spaced);
}

const UNITS = new Set(
  `m km cm mm um nm ft in mi g kg mg t lb lbs oz l ml s sec ms us ns min h hr hours days years yr hz khz mhz v mv a ma w kw mw
  wh kwh mwh j kj pa kpa hpa mbar bar psi k c degc degf deg degrees celsius rpm ppm ppb db mph kph knots percent pct usd eur
  gbp chf dollars euros thousands millions count number pcs pieces units utc hh:mm hh:mm:ss yyyy-mm-dd dd.mm.yyyy int integer
  int32 int64 bigint float float32 float64 double real numeric decimal long datetime continuous sum mean anzahl stk`.split(
    /\s+/,
  ),
);

/** Whether a text names a unit or a type. Alone, a letter is as likely a grade or a mark. */
export function isUnit(cell: string): boolean {
  return (
    (UNITS.has(cell.toLowerCase()) && !/^[A-Z]$|^[ac]$/.test(cell)) ||
    /^[%°‰$€£]|^[a-zµ]{1,4}[/^²³][a-z\d²³]{0,3}$|^µ|^in \S+$|^[[(].+[\])]$/i.test(cell)
  );
}
