#include "io/tables/ball_csv.hpp"

#include "fixture.hpp"

namespace balls::test {
using testing::HasSubstr;

TEST(BallCsv, EverySpellingOfATableGivesTheSameBalls) {
  const std::vector<Ball> expected{{.position = {1.5, 2}, .velocity = {-0.25, 0}, .radius = 0.5},
                                   {.position = {4, 5.25}, .velocity = {1, 0}, .radius = 1, .id = 1}};
  for (const char* text : {
           "x,y,vx,radius\n1.5,2,-0.25,0.5\n4,5.25,1,1\n",
           "x;y;vx;radius\r\n1,5;2;-0,25;0,5\r\n4;5,25;1;1",
           "x\ty\tvx\tradius\r1.5\t2\t-0.25\t0.5\r4\t5.25\t1\t1\r",
           " Radius , VX,note, Y ,X\n0.5,-0.25,\"a, \"\"b\"\"\nc\",2,1.5\n1,+1,,5.25,4\n",
           "Balls at x and y positions,,\n\nx,y,vx,radius\n\n1.5,2,-0.25,0.5\n,,,\n4,5.25,1,1,\n",
           "\"x\",\"y\",\"vx\",\"radius\"\n\"1,5\",\"2\",\"-0,25\",\"0,5\"\n\"4\",\"5,25\",\"1\",\"1\"\n",
           "x (m),y [m],Vx (m/s),r(m)\n1.5,2,-0.25,0.5\n4,5.25,1,1\n",
           "id,x,y,vx,radius\n1,4,5.25,1,1\n0,1.5,2,-2.5E-1,0.5\n",
           "# x  y vx radius\n 1.5   2 -0.25 0.5\n4 5.25 1 1\n",
           "# x,y,vx,radius\n1.5,2,-0.25,0.5\n# as numpy.savetxt writes it\n4,5.25,1,1\n",
           "# x,y,vx,radius\n1.5e0 2 -0.25 0.5\n4 5.25 1 1\n",
           "# x y vx radius\n1.5,2,-0.25,0.5\n4,5.25,1,1\n",
           "# x [m] y [m] vx [m/s] radius (m) \n1.5 2 -0.25 0.5\n4 5.25 1 1 \n",
           "label,x,y,vx,radius\n#1,1.5,2,-0.25,0.5\n# c,7,7,0,1\nb,4,5.25,1,1\nTotal,5.5,7.25,0.75,1.5\n",
           "POSITION_X,POSITION_Y,VELOCITY_X,RADIUS\n1.5,2,-0.25,0.5\n4,5.25,1,1\n",
           "Position.X;Position.Y;x vel;r\n1.5;2;-0.25;0.5\n4;5.25;1;1\n",
           "pos_x,x,y,vx,radius\n9,1.5,2,-0.25,0.5\n9,4,5.25,1,1\n",
           "x,y,vx,radius\nm,m,m/s,m\n1.5,2,-0.25,0.5\n4,5.25,1,1\n",
           "x,y,vx,radius\nAcross,Up,Speed,Size\n[m],[m],[m/s],[m]\n1.5,2,-0.25,0.5\n4,5.25,1,1\n",
           "x y vx radius\n(cm) (cm) (cm/s) (mm)\n150 200 -25 500\n400 525 100 1000\n",
           "# x y vx radius\n# cm cm cm/s cm\n150 200 -25 50\n400 525 100 100\n",
           "x_cm,y / cm,vx [m/min],diameter (metres)\n150,200,-15,1\n400,525,60,2\n",
           "frame,x,y,vx,radius\n0,9,9,0,1\n1,1.5,2,-0.25,0.5\n0,7,7,0,1\n1,4,5.25,1,1\n",
           "mass_A\nt\tx\ty\tr\tv_{x}\tdiameter\n0\t1.5E0\t2\t2.5\t-0.25\t1\n1\t4\t5.25\t6.6\t1\t2\n",
       }) {
    std::vector<Ball> balls;
    EXPECT_EQ(errorOf([&] { balls = parseBallCsv(text); }), "no error") << text;
    EXPECT_TRUE(balls == expected) << text;
  }
}

TEST(BallCsv, WhatAHashDoesToARowIsSaid) {
  std::vector<std::string> warnings;
  EXPECT_EQ(parseBallTable("label,x,y\n#1,1,2\n# old,3,4\n", -1, warnings).balls.size(), 1);
  EXPECT_THAT(warnings, testing::ElementsAre(HasSubstr("'label'"), HasSubstr("Line 2 is a ball"),
                                             HasSubstr("Leaving out line 3")));
}

TEST(BallCsv, TrackersDistanceIsNoRadius) {
  EXPECT_EQ(parseBallCsv("t,x,y,r\n0,3,4,5.000\n").front().radius, 0);
  EXPECT_EQ(parseBallCsv("t,x,y,r\n0,3,4,0.25\n").front().radius, 0.25);
}

TEST(BallCsv, EachFaultIsNamedWithItsPlace) {
  for (const auto& [text, message] : std::vector<std::pair<const char*, const char*>>{
           {"", "no header"},
           {"a,b\n1,2\n", "no header"},
           {"x,y\n1,2\n\n3,abc\n", "line 4, column y: expected a finite number, got 'abc'"},
           {"x,y\n1,nan\n", "line 2, column y"},
           {"x,y\n1\n", "line 2, column y"},
           {"x,y,radius\n1,2,-1\n", "column radius: must be above 0"},
           {"x,y\n1,5,2,5\n", "line 2 has 4 cells"},
           {"x;y\n1,234;2.5\n", "both commas and points"},
           {"x,y,x\n1,2,3\n", "two columns named 'x'"},
           {"id,x,y\n7,1,2\n7,3,4\n", "two balls have id 7"},
           {"ball number x y\n1 2 3\n", "line 2 has 3 cells, but the header has 4"},
           {"label,x,y\n#1,n/a,2\n", "line 2, column x"},
           {"x [kg] y [kg]\n1 2\n", "x is in 'kg', but must be in m"},
           {"x (cm),y (cm),r\n3,2,1\n", "radius has no unit"},
           {"x,y,r\npx,px,mm\n3,2,1\n", "radius is in 'mm', but x is in 'px'"},
           {"x,y,mass\nNA,NA,2\n1,1,2\n", "line 2, column x"},
           {"x,y\nleft,low\n", "line 2, column x"},
           {"x,y\n1,2\nm,m\n3,4\n", "line 3, column x"},
           {"pos_x,centre_x,y\n1,2,3\n", "two columns named 'x'"},
           {"x,y\n\"1,2\n", "never closed"},
       }) {
    const std::string_view csv = text;
    EXPECT_THAT(errorOf([&] { parseBallCsv(csv); }), HasSubstr(message));
  }
}

}  // namespace balls::test
