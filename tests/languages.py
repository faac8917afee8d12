"""Small, seeded CSV files in many languages, each in the encodings that its writers use."""

import random

# The header and the labels, then the encodings.
WESTERN = {
    "one accent": ("length;mass;drink|café;tea", "cp1252"),
    "one umlaut": ("Länge;Gewicht;Sorte|rot;blau", "cp1252"),
    "euro": ("price (€);area;type|flat;house", "cp1252"),
    "pound": ("price (£);area;type|flat;house", "cp1252"),
    "curly quotes": ("height;width;the “kind”|Adam’s;Eve’s", "cp1252"),
    "dash": ("height;width;age|young – fit;old…", "cp1252"),
    "units": ("temp (°C);dose (µg/m³);state|on;off", "cp1252"),
    "French": ("durée;température;qualité|élevée;médiocre;très sûre", "cp1252"),
    "French ligature": ("poids;coût;pièce|bœuf;cœur;à côté", "cp1252"),
    "German": ("Größe;Höhe;Güte|mäßig;schön;übel", "cp1252 utf-8 utf-8-sig utf-16"),
    "Spanish": ("año;tamaño;categoría|pequeño;común;¿quizás?", "cp1252"),
    "Portuguese": ("duração;preço;região|São João;Açores;Évora", "cp1252"),
    "Italian": ("età;quantità;città|Forlì;Cantù;Cefalù", "cp1252"),
    "Dutch": ("lengte;coëfficiënt;land|België;Italië", "cp1252"),
    "Swedish": ("längd;ålder;län|Skåne;Örebro;Gävleborg", "cp1252"),
    "Danish": ("højde;vægt;ø|Ærø;Læsø;Rømø", "cp1252"),
    "Finnish": ("pituus;määrä;sää|kylmä;lämmin;jäätävä", "cp1252"),
    "Icelandic": ("hæð;þyngd;staður|Ísafjörður;Þórshöfn", "cp1252"),
    "capitals": ("ANNÉE;ÂGE;ÉTAT|CRÉÉ;FERMÉ", "cp1252"),
}
OTHERS = {
    "Polish": ("długość;szerokość;gatunek|żółw;jeż;łoś", "cp1250 utf-8"),
    "Czech": ("délka;šířka;třída|čáp;křeček;ježek", "cp1250"),
    "Hungarian": ("hőmérséklet;idő;minőség|kitűnő;közepes", "cp1250"),
    "Turkish": ("ağırlık;genişlik;sınıf|küçük;büyük;değişken", "cp1254"),
    "Lithuanian": ("ilgis;svoris;rūšis|ąžuolas;eglė;pušis", "cp1257"),
    "Russian": ("длина;ширина;класс|яблоко;груша", "cp1251 koi8-r utf-16"),
    "Russian labels": ("x;y;class|да;нет", "cp1251"),
    "Ukrainian": ("довжина;вага;вид|їжак;білка;ведмідь", "cp1251"),
    "Bulgarian": ("дължина;тегло;вид|ябълка;круша", "cp1251"),
    "Greek": ("μήκος;πλάτος;είδος|μήλο;αχλάδι", "cp1253 utf-8"),
    "Hebrew": ("אורך;רוחב;סוג|תפוח;אגס", "cp1255"),
    "Arabic": ("الطول;العرض;النوع|تفاح;برتقال", "cp1256"),
    "Thai": ("ความยาว;น้ำหนัก;ชนิด|มะม่วง;กล้วย", "cp874"),
    "Japanese": ("長さ;重さ;種類|りんご;みかん", "cp932 euc-jp utf-8-sig utf-16"),
    "Chinese": ("长度;重量;类别|苹果;香蕉", "gb18030 utf-8"),
    "Chinese, traditional": ("長度;重量;類別|蘋果;香蕉", "cp950"),
    "Korean": ("길이;무게;종류|사과;바나나", "cp949"),
}


def files(languages, seed=0):
    """Each file's name, its text and its encoding."""
    rng = random.Random(seed)
    for language, (words, encodings) in languages.items():
        header, labels = (part.split(";") for part in words.split("|"))
        for encoding in encodings.split():
            separator = "\t" if encoding == "utf-16" else rng.choice(",;")
            rows = [header]
            for label in labels * rng.choice([2, 5, 30]):
                rows.append([f"{rng.uniform(0, 50):.1f}", f"{rng.uniform(0, 9):.2f}", label])
            text = "".join(separator.join(row) + "\r\n" for row in rows)
            yield f"{language} in {encoding}", text, encoding
