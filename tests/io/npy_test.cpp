#include "io/npy.hpp"

#include "files.hpp"

namespace brickfield::io {
namespace {

using Npy = FileTest;

TEST_F(Npy, ReadsEveryVersionWithUnalignedData) {
  for (const char version : {1, 2, 3}) {
    const std::string padding(version == 1 ? 200 : 70001, ' ');
    const Reader reader{file_with(npy_file(dictionary("<f8", "(3,)") + padding, bytes_of<double>({1, 2, 3}), version))};
    EXPECT_NE(reader.header().data_offset % 8, 0);
    EXPECT_EQ(read_all(reader), (std::vector<double>{1, 2, 3}));
  }
}

TEST_F(Npy, ReadsBigEndianFortranOrder) {
  const std::string data = bytes_of<std::int16_t>({0, 1, 2, 3, 4, -5}, std::endian::big);
  const Reader reader{file_with(npy_file(dictionary(">i2", "(2, 3)", true), data))};
  EXPECT_EQ(read_all(reader), (std::vector<double>{0, 2, 4, 1, 3, -5}));
}

TEST_F(Npy, AcceptsOtherWritersSpellings) {
  for (const char* text : {"{'descr': '|u1', 'fortran_order': False, 'shape': (2L, 1L), }",
                           "{u'descr': u'u1', u'fortran_order': False, u'shape': (2, 1)}",
                           R"({"shape":(2,1,),"fortran_order":False,"descr":"=u1"})",
                           " {\n\t'descr' : '<u1' , 'shape' : ( 2 , 1 ) , 'fortran_order' : False }\n"}) {
    const Header header = Reader{file_with(npy_file(text, "ab"))}.header();
    EXPECT_EQ(header.shape, (Indices{2, 1})) << text;
    EXPECT_EQ(header.element.scalar, Scalar::u8) << text;
  }
}

TEST_F(Npy, ReadsScalarsAndEmptyArrays) {
  EXPECT_EQ(read_all(Reader{file_with(npy_file(dictionary("<f4", "()"), bytes_of<float>({7})))}),
            std::vector<double>{7});
  EXPECT_EQ(Reader{file_with(npy_file(dictionary("<f4", "(3, 0)")))}.header().shape, (Indices{3, 0}));
}

TEST_F(Npy, RefusesWhatIsNotPlainNumbers) {
  EXPECT_TRUE(is_refused(file_with(npy_file(dictionary("|O", "(1,)"))), "object array"));
  EXPECT_TRUE(is_refused(file_with(npy_file(dictionary("<f16", "(1,)"))), "long double"));
  EXPECT_TRUE(is_refused(file_with(npy_file(dictionary("<c32", "(1,)"))), "long double"));
  EXPECT_TRUE(is_refused(file_with(npy_file(dictionary("<M8[s]", "(1,)"))), "'<M8[s]'"));
  EXPECT_TRUE(is_refused(file_with(npy_file("{'descr': [('x', '<f4')], 'shape': (1,)}")), "structured array"));
}

TEST_F(Npy, RefusesDamagedHeaders) {
  for (const std::string& text :
       {std::string{}, std::string{"{'descr': '<f4"}, std::string{"{'descr': '<f4', 'shape': (1,)}"},
        dictionary("<f4", "(-1,)"), dictionary("<f4", "(1 1)"), dictionary("<f4", "(1.5,)"), dictionary("<f4", "1"),
        dictionary("<f4", "(99999999999999999999,)"), dictionary("<f4", "(1,), 'more': True")}) {
    EXPECT_TRUE(is_refused(file_with(npy_file(text, "data")), "damaged")) << text;
  }
  EXPECT_TRUE(is_refused(file_with(npy_file(dictionary("<f4", "(1,)"), "data", 4)), "version 4"));
}

TEST_F(Npy, RefusesAFileCutOffAnywhere) {
  const std::string whole = npy_file(dictionary("<f4", "(2,)"), bytes_of<float>({1, 2}), 2);
  for (std::size_t size = 6; size < whole.size(); ++size) {
    EXPECT_TRUE(is_refused(file_with(whole.substr(0, size)), "cut off")) << size;
  }
}

TEST_F(Npy, RefusesImpossibleShapes) {
  EXPECT_TRUE(is_refused(file_with(npy_file(dictionary("<f8", "(50000, 50000, 50000)"))), "cut off"));
  EXPECT_TRUE(is_refused(file_with(npy_file(dictionary("<f8", "(4294967296, 4294967296)"))), "impossibly large"));
  EXPECT_TRUE(is_refused(file_with(npy_file(dictionary("|u1", to_tuple(Indices(41, 1))), "x")), "41 axes"));
}

TEST_F(Npy, PreambleIsAlignedAndReadsBack) {
  for (std::size_t axes = 0; axes <= max_axes; ++axes) {
    const Indices shape(axes, 1234567);
    const std::string preamble = npy_preamble(shape, c64);
    const Header header = read_npy_header(File::open_to_read(file_with(preamble))).value();
    EXPECT_EQ(preamble.size() % 64, 0);
    EXPECT_EQ(preamble.back(), '\n');
    EXPECT_EQ(header.data_offset, preamble.size());
    EXPECT_EQ(header.shape, shape);
    EXPECT_EQ(header.element, (Element{Scalar::f32, true}));
  }
}

}  // namespace
}  // namespace brickfield::io
