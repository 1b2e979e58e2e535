"""The keys of rulesets in words: what a column is called in Russian, and what it holds.

A key that is not here still works. It has its own name in both languages, and no help.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from analyzer.errors import as_latin

LANGUAGES = ("en", "ru")


class Term(NamedTuple):
    titles: str  # the Russian one, then others that are read, with `|` between them
    en: str = ""
    ru: str = ""

    def help(self, lang: str) -> str:
        return self.ru if lang == "ru" else self.en


# fmt: off
TERMS = {
    "format": Term("формат", "The version of this kind of file.", "Версия формата файла."),
    "game": Term("игра", "Whose rules it follows.", "По правилам какой игры идёт бой."),
    "extends": Term(
        "дополняет", "Start with all the rosters of this ruleset, to add to or change.",
        "Взять все отряды этого набора правил, чтобы дополнить или изменить их."),
    "based_on": Term(
        "основа", "Take everything from this ruleset but its rosters.",
        "Взять из этого набора правил всё, кроме отрядов."),
    "setting": Term("настройка|параметр"),
    "value": Term("значение"),
    "settings": Term("настройки"),
    "rosters": Term("отряды", "What has a price, by id.", "Всё, что имеет цену, по кодам."),
    "roster": Term(
        "отряд|id|roster id|squad|код|ростер",
        "The id that commands know it by. A row with none belongs to the roster above.",
        "Код отряда для команд. Строка без кода относится к отряду выше."),
    "name": Term("название|имя|наименование", "As the report shows it.", "Название в отчёте."),
    "points": Term(
        "очки|price|cost|pts|цена|стоимость",
        "The printed price. It may be left out.", "Цена по правилам. Можно не указывать."),
    "faction": Term("фракция", "A drawn army has one.", "У случайной армии она одна."),
    "upgrades": Term("улучшения", "Those that it may buy.", "Те, что он может купить."),
    "limit": Term("лимит", "The most copies in an army.", "Сколько копий можно взять в армию."),
    "options": Term(
        "варианты|опции", "Choices that its abilities offer: standard=speed",
        "Выбор, который даёт способность: standard=speed"),
    "models": Term("модели|состав", "What it is made of.", "Из кого он состоит."),
    "model": Term(
        "модель|figure|боец|фигура",
        "Starts a kind of model. Its empty stats are those on the roster's own row.",
        "Начинает новую модель. Пустые характеристики берутся из строки самого отряда."),
    "count": Term(
        "количество|qty|quantity|models|unit size|кол-во|число|моделей|численность",
        "How many such models; 1 unless set.", "Сколько таких моделей; по умолчанию 1."),
    "hp": Term(
        "здоровье|health|hit points|wounds|life|хп|оз|жизни|жизнь|раны|очки здоровья",
        "Hit points.", "Здоровье."),
    "defence": Term(
        "защита|defense|def|защ|armour|armor|броня",
        "Taken off physical damage.", "Вычитается из физического урона."),
    "magic_defence": Term(
        "маг. защита|magic defense|magic armour|magic armor|магическая защита|защита от магии",
        "Taken off magic damage.", "Вычитается из магического урона."),
    "speed": Term(
        "скорость|move|movement|movement speed|move speed|spd|движение|перемещение|ход",
        "How far it moves in a turn.", "Сколько проходит за ход."),
    "living": Term(
        "живой", "Whether it leaves a corpse. Yes, unless it is a construct or undead.",
        "Оставляет ли труп. По умолчанию да, кроме конструктов и нежити."),
    "tags": Term(
        "метки|теги", "Words that abilities ask about: large; undead",
        "Слова, на которые смотрят способности: large; undead"),
    "abilities": Term(
        "способности|ability|special rules|rules|способность|спецправила|правила",
        "By id or name, with any numbers in brackets.",
        "Коды или названия; числа — в скобках."),
    "weapons": Term("оружие|weapon|вооружение", "What it fights with.", "Чем сражается."),
    "weapon": Term(
        "оружие|weapons", "One to a row. A row that names no model adds to the model above.",
        "По одному в строке. Строка без модели добавляет оружие модели выше."),
    "damage": Term("урон|dmg", "Dice, such as 2d6.", "Кубы, например 2д6."),
    "type": Term(
        "тип урона|damage type|тип", "physical, unless magic.",
        "По умолчанию физический; или магический."),
    "melee": Term("ближний бой|рукопашное", "It works in contact.", "Действует вплотную."),
    "range": Term("дальность|rng|дистанция", "Edge to edge.", "От края до края подставки."),
    "min_range": Term("мин. дальность|минимальная дальность", "The nearest.", "Не ближе этого."),
    "projectile": Term(
        "снаряд", "Whether at range it is a shot, and not the reach of a blow.",
        "Считается ли атака издали выстрелом, а не длинным ударом."),
    "indirect": Term("навесное|навесная|навесной", "It needs no sight.", "Не требует видимости."),
    "heavy": Term(
        "тяжёлое|тяжёлый", "It cannot attack in a turn in which it moves.",
        "Нельзя атаковать на ходу."),
    "armour_piercing": Term(
        "бронебойное|armor piercing|бронебойный|бронебойная",
        "It ignores cover, or else defence.", "Игнорирует укрытие, а если его нет — защиту."),
    "pierce": Term("пробитие", "It ignores this much defence.", "Сколько защиты игнорирует."),
    "uses": Term(
        "заряды|использования|применения", "In one battle; no limit unless set.",
        "Сколько раз за бой; по умолчанию без ограничений."),
    "knockback": Term("отбрасывание", "How far it pushes.", "На сколько отбрасывает."),
    "area": Term(
        "область", "It hits everyone within this of the target.",
        "Задевает всех в этом радиусе от цели."),
    "sweep": Term(
        "размах", "It hits enemies within this of the target.",
        "Задевает врагов в этом радиусе от цели."),
    "chain": Term("цепь", "Such as jumps=2; within=5", "Например, jumps=2; within=5"),
    "ricochet": Term("рикошет", "How far it jumps to the next enemy.", "Длина отскока."),
    "cone": Term("конус", "The cone's width at its end.", "Ширина конуса в конце."),
    "strip": Term("полоса", "The strip's width.", "Ширина полосы."),
    "pool": Term(
        "лужа огня", "A fire that it leaves: damage=1d6; radius=3; turns=2",
        "Оставляет огонь: damage=1d6; radius=3; turns=2"),
    "leap": Term("прыжок", "The wielder jumps to the target.", "Владелец прыгает к цели."),
    "extra": Term(
        "дополнительное", "It fires as well as the main attack.",
        "Стреляет вдобавок к основной атаке."),
    "beside": Term(
        "рядом с целью", "An extra weapon's target is within this of the main one.",
        "Цель дополнительного оружия не дальше этого от основной."),
    "arc": Term("сектор", "Degrees ahead.", "Сектор обстрела в градусах."),
    "rep": Term("репутация|reputation|реп", "Reputation.", "Репутация."),
    "armour": Term("броня|armor", "Its class of armour.", "Класс брони."),
    "medic": Term("медик", "It helps the wounded.", "Помогает раненым."),
    "equipment": Term("аптечка", "It has medical equipment.", "Есть медицинское снаряжение."),
    "night_vision": Term("пнв|ночное зрение", "It wears goggles.", "Носит прибор ночного видения."),
    "mounted": Term("верхом", "It rides.", "Едет верхом."),
    "timer": Term("таймер", "It has timed fuses.", "Есть взрыватели с таймером."),
    "remote": Term("дистанционный подрыв", "It has remote fuses.", "Есть радиовзрыватели."),
    "kind": Term("вид"),
    "kinds": Term("виды"),
    "dice": Term("кубы", "Dice in one burst.", "Кубов в одной очереди."),
    "impact": Term("импакт|мощность", "Against soft armour, or NE.", "По мягкой броне, или NE."),
    "against": Term(
        "против брони", "Impact on other armour: exo=2; battle=NE",
        "Импакт по другой броне: exo=2; battle=NE"),
    "size": Term("размер взрыва", "Of its blast.", "По таблице взрывов."),
    "radius": Term("радиус", "Of a blast that is always a circle.", "Для всегда круглого взрыва."),
    "flash": Term("вспышка", "It stuns, and wounds nobody.", "Оглушает, но не ранит."),
    "backblast": Term("реактивная струя", "It burns what is behind.", "Обжигает стоящих сзади."),
    "assumed": Term("допущение", "Its figures are unchecked.", "Числа не проверены."),
    "step": Term("ступень", "Taken off Impact.", "Вычитается из импакта."),
    "goggles": Term("встроенный пнв", "Proof against a flash.", "Защищает от вспышки."),
    "quality": Term("качество|q", "2 to 6; lower is better.", "От 2 до 6; чем меньше, тем лучше."),
    "combat": Term("бой|c", "0 to 6.", "От 0 до 6."),
    "unmodelled": Term(
        "не моделируется", "Rules that it has on the table, and lacks here.",
        "Правила, которые есть на столе, но не учтены здесь."),
    "notes": Term(
        "заметки|note|comment|comments|remark|remarks|description|описание|примечание|примечания|"
        "комментарий|комментарии"),
    "typed": Term(
        "цена в списке", "The price in a typed list, to compare.", "Цена из списка, для сверки."),
    "gives": Term("даёт", "What it changes: melee=1", "Что меняет: melee=1"),
    "personality": Term("персона"),
    "requires": Term("требует"),
    "excludes": Term("исключает"),
    "also": Term("другие написания"),
    "ability": Term("способность|спецправило"),
    "text": Term("описание"),
    "cost": Term("стоимость|цена"),
    "total": Term("итого|всего|сумма|sum|totals|grand total"),
    "cm": Term("сантиметр"),
    "inches": Term("дюйм"),
    "unit": Term("юнит|unit name|юниты"),
}

# Values in Russian, and in other English.
CHOICES = {
    "physical": "физический|физическое|физическая|физ",
    "magic": "магический|магическое|магическая|маг|магия|magical",
    "gun": "стрелковое", "thrown": "метательное", "melee": "ближний бой",
    "yes": "да|true|истина|y|д|1|x|v|есть",
    "no": "нет|false|ложь|n|н|0|none",
}
# fmt: on
LENGTHS = (
    "speed",
    "range",
    "min_range",
    "knockback",
    "area",
    "sweep",
    "ricochet",
    "cone",
    "strip",
    "beside",
    "size",
    "radius",
)  # fmt: skip
NEEDED = ("hp", "speed", "rep")  # no model can do without these, so an empty cell is never "none"


def squashed(text: str) -> str:
    """A title with all that people vary left out: case, spaces, punctuation and alphabet."""
    return as_latin(re.sub(r"[\W_]+", "", text.lower().replace("ё", "е")))


def identity(name: object) -> str:
    """What is left of a name that was typed again a little differently."""
    return as_latin(str(name).lower().replace("ё", "е")).rstrip(".")


def title(key: str, lang: str) -> str:
    return TERMS[key].titles.split("|")[0] if lang == "ru" and key in TERMS else key


def titles(key: str) -> list[str]:
    return [key, *TERMS[key].titles.split("|")] if key in TERMS else [key]


_EVERY_TITLE = {squashed(text) for key in TERMS for text in titles(key)}


def titles_among(texts: Iterable[str]) -> int:
    """How like a header a row is, whatever the game."""
    return len({squashed(text[:100]) for text in texts} & _EVERY_TITLE)


def means(text: str, key: str) -> bool:
    return squashed(text) in map(squashed, titles(key))


def is_choice(text: str, choice: str) -> bool:
    others = CHOICES[choice].split("|") if choice in CHOICES else []
    return squashed(text) in map(squashed, [choice, *others])


def explained(key: str, lang: str) -> str:
    return TERMS[key].help(lang) if key in TERMS else ""
