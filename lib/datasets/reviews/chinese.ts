import { aspects, type Phrasebook, words } from "./phrasebook";

export const chinese = Object.freeze<Phrasebook>({
  adjectives: [
    words("差 糟糕 敷衍 马虎 差劲 平庸 烂 普通 一般 粗糙 离谱 失败 业余 糟心 扫兴 拉胯 令人失望 让人无语"),
    words("好 出色 用心 讲究 到位 出彩 棒 赞 优秀 完美 惊艳 出众 给力 讨喜 有水准 有特色 令人满意 让人惊喜"),
  ],
  degrees: ["很", "很", "非常", "特别", "相当", "真的很"],
  negations: ["并不", "并不", "一点也不", "确实不"],
  opinions: [
    (noun, modifier, adjective) => `${noun}${modifier}${adjective}`,
    (noun, modifier, adjective) => `${noun}${modifier}${adjective}`,
    (noun, modifier, adjective) => `我觉得${noun}${modifier}${adjective}`,
  ],
  agreements: [(first, second) => `${first}，${second}`, (first, second) => `${first}，而且${second}`],
  contrasts: [
    (conceded, main) => `${conceded}，但是${main}`,
    (conceded, main) => `虽然${conceded}，但${main}`,
    (conceded, main) => `尽管${conceded}，可是${main}`,
  ],
  sideBySide: (first, second) => `一方面${first}，另一方面${second}`,
  punctuate: (sentences) => sentences.map((text) => `${text}。`).join(""),
  domains: {
    movie: {
      aspects: aspects("剧情 表演 剧本 配乐 结局 选角 台词 特效 摄影 剪辑 故事 开场"),
      openings: [
        "昨晚刚看完",
        "周日去电影院看的",
        "和朋友一起看的",
        "之前读过原著",
        "在飞机上看的",
        "片子是姐姐挑的",
      ],
      closings: [
        ["绝不会看第二遍", "这片子就别看了", "看得我直打瞌睡", "白白浪费两个小时"],
        ["还想再看一遍", "值得去大银幕看", "这片子应该拿奖", "期待续集"],
      ],
    },
    restaurant: {
      aspects: [
        ...aspects("菜品 烤鸭 牛排 炒饭 烤鱼 饺子 红烧肉 招牌菜", {
          negative: "难吃 油腻 咸 寡淡 腥 倒胃口",
          positive: "美味 可口 香 入味 地道 鲜嫩",
        }),
        ...aspects("服务 接待", { negative: "冷漠 傲慢 生硬", positive: "热情 周到 细致" }),
        ...aspects("环境 包间", { negative: "脏 嘈杂 拥挤", positive: "干净 舒适 宽敞" }),
      ],
      openings: [
        "中午过来吃的",
        "周五在这里聚餐",
        "和同事一起来的",
        "订了四个人的桌",
        "就住在附近",
        "这家店是哥哥选的",
      ],
      closings: [
        ["建议换一家吃", "剩了大半桌", "已经向店长投诉", "宁可回家自己做"],
        ["下次带家人来", "每盘都吃光了", "给厨师加鸡腿", "排队也认了"],
      ],
    },
  },
});
