// Words that often head a column of text and are seldom a value in one. In a table of text alone, they may be all that
// tells `Name,City` from `Ann,Oslo`.

const HEADINGS = new Set(
  `name names id key code type kind category class group label title description text comment comments note notes status
  value item product sku brand model author username email phone address street city town country region state province
  county district location place site department dept team role company organization organisation employee gender sex
  surname firstname lastname nickname date time timestamp year month day url link path file filename host hostname ip addr
  method action event level message source target tag tags topic subject genre language color colour species gene sample
  question answer response term word definition currency owner user customer client vendor supplier student teacher player person
  artist album song movie book fruit animal plant capital continent zone school course job position occupation task project
  column field table setting sender recipient from first last parent child service version reason result summary content input output sentence domain
  nom prénom ville pays libellé nombre apellido ciudad país tipo nome cidade città naam stad vorname nachname stadt ort
  kategorie bezeichnung имя название город 姓名 名称 名前 城市 类型 이름`.split(/\s+/),
);
/** These say what someone or something is, so beside a name they are as likely a value: `Ann,teacher`. */
const SORTS = new Set(
  `author employee owner user customer client vendor supplier student teacher player person artist parent child sender
  recipient album song movie book fruit animal plant comment note question answer task project file link text message
  event service input output first last column field table setting`.split(/\s+/),
);
/** After another word, most of the others make a value: `Kansas City`, `Orange County`. */
const LAST_WORDS =
  /\s(?:name|id|code|type|number|date|address|status|category|description|notes?|comments?|title|text|key|label)$/;

export function isHeadingWord(cell: string): boolean {
  const spaced = cell.replace(/(?<=[a-z])(?=[A-Z])/g, '_').toLowerCase();
  return HEADINGS.has(spaced.slice(spaced.lastIndexOf('_') + 1)) || LAST_WORDS.test(spaced);
}

/** Whether a heading word is also a common value in a column that describes the one before it. */
export function isSort(cell: string): boolean {
  return SORTS.has(cell.toLowerCase());
}

const UNITS = new Set(
  `km cm mm um nm ft in mi kg mg lb lbs oz ml sec ms us ns min hr hours days years yr hz khz mhz mv ma kw mw
  wh kwh mwh kj pa kpa hpa mbar bar psi degc degf deg degrees celsius rpm ppm ppb db mph kph knots percent pct usd eur
  gbp chf dollars euros thousands millions count number pcs pieces units utc hh:mm hh:mm:ss yyyy-mm-dd dd.mm.yyyy integer
  bigint double real long datetime continuous sum mean anzahl stk`.split(/\s+/),
);

const UNIT_FORM =
  /^[%°‰$€£µ]|^[a-zµ]{1,4}[/^²³][a-z\d²³]{0,3}$|^in \S+$|^[[(].+[\])]$|^(?:u?int|float|decimal|numeric)[\d(, )]*$/i;

/** Whether a text names a unit or a type. A lone letter is as likely a grade or a size. */
export function isUnit(cell: string): boolean {
  // `US` and `MA` are places.
  return (UNITS.has(cell.toLowerCase()) && !/^(?:US|MS|MA|IN|MI|PA|NM|HR)$/.test(cell)) || UNIT_FORM.test(cell);
}
